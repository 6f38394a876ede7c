//! Searchers and heuristics for pilot2048.
