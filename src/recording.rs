pub use pilot2048_analysis::recording::*;
