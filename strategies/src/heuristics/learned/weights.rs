//! Weights from a file, so that they can be measured before they are embedded.

use std::sync::{Arc, Mutex, PoisonError};

use pilot2048_core::{Board, Error, Heuristic, Result, Semantics};

use super::{Learned, WEIGHTS, cache::Cache, network::Network};

/// A network for the heuristic `Learned`.
pub struct Weights(Arc<Network>);

impl Weights {
    /// Reads what a trainer wrote, or else the embedded weights.
    ///
    /// # Errors
    /// If `bytes` are not weights.
    pub fn new(bytes: Option<&[u8]>) -> Result<Self> {
        let network = Network::from_bytes(bytes.unwrap_or(WEIGHTS));
        let network = network.ok_or_else(|| Error::failed("those are not weights"))?;
        Ok(Self(Arc::new(network)))
    }

    /// `Learned` with these weights, for one thread.
    pub(crate) fn heuristic(&self) -> impl Heuristic + use<> {
        Cached {
            cache: Mutex::new(Cache::new(&self.0)),
            network: self.0.clone(),
        }
    }
}

struct Cached {
    network: Arc<Network>,
    cache: Mutex<Cache>,
}

impl Heuristic for Cached {
    fn semantics(&self) -> Semantics {
        Learned.semantics()
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let mut regret = [0.0];
        self.network.regrets(&[*board], &mut regret);
        -regret[0]
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.regrets(&self.network, boards, values);
        values.iter_mut().for_each(|value| *value = -*value);
        Ok(())
    }
}
