//! From RON text to a pipeline: the registry names what exists, a config picks from it, and a
//! pipeline builds the picks.

mod canonical;
mod layers;
mod options;
mod pipeline;
mod progress;
mod registry;
mod spec;

pub use layers::{Config, Slot};
pub use options::{Bounded, NoOptions};
pub use pipeline::{Context, Pipeline};
pub use progress::{OnProgress, Progress};
pub use registry::{Catalogue, Entry, Registry};
pub use spec::Spec;
