//! Screen sources, board estimators and input sinks for pilot2048.
