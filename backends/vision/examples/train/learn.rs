//! Gradient descent on a network.

use pilot2048_vision::training::{Activations, Architecture, Network, add_product};

use crate::generator::random::Random;

const PEAK_RATE: f32 = 1.5e-3;
const WARM_UP_STEPS: f32 = 300.0;
const WEIGHT_DECAY: f32 = 0.05;

/// AdamW, with a short warm-up and a rate that then falls evenly to zero.
pub struct Learner {
    pub network: Network,
    step: i32,
    steps: usize,
    gradients: Vec<Vec<f32>>,
    means: Vec<Vec<f32>>,
    squares: Vec<Vec<f32>>,
    // The rest are buffers, which are too large to allocate at every step.
    activations: Activations,
    /// The loss's slopes by a layer's outputs, and by its windows.
    slopes: [Vec<f32>; 2],
    transposed: Vec<f32>,
}

impl Learner {
    pub fn random_network(architecture: &'static Architecture, rng: &mut Random) -> Network {
        let layers = architecture.layers.iter().map(|layer| {
            let (mut parameters, bound) = (
                vec![0.0; layer.parameters()],
                (6.0 / layer.window() as f32).sqrt(),
            );
            parameters[..layer.window() * layer.outputs].fill_with(|| rng.between(-bound, bound));
            parameters
        });
        Network {
            architecture,
            parameters: layers.collect(),
        }
    }

    /// `network` is to be trained in so many steps.
    pub fn new(network: Network, steps: usize) -> Self {
        let zeros: Vec<_> = network
            .parameters
            .iter()
            .map(|layer| vec![0.0; layer.len()])
            .collect();
        Self {
            network,
            step: 0,
            steps,
            gradients: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
            activations: Activations::default(),
            slopes: Default::default(),
            transposed: Vec::new(),
        }
    }

    /// Learns from one batch. `judge` turns the network's chances into the loss's slopes.
    pub fn step<const CLASSES: usize>(
        &mut self,
        input: &[f32],
        judge: impl FnOnce(&mut [[f32; CLASSES]]),
    ) {
        let mut answers = self.network.classify(input, &mut self.activations);
        judge(&mut answers);
        let outputs = self.network.architecture.layers.last().unwrap().outputs;
        zero(&mut self.slopes[0], answers.len() * outputs);
        for (slopes, answer) in self.slopes[0].chunks_exact_mut(outputs).zip(&answers) {
            slopes[..CLASSES].copy_from_slice(answer);
        }
        self.backpropagate();
        self.descend();
    }

    fn descend(&mut self) {
        self.step += 1;
        let step = self.step as f32;
        let rate = PEAK_RATE * (step / WARM_UP_STEPS).min(1.0 - step / self.steps as f32);
        let correction = (1.0 - 0.99f32.powi(self.step)).sqrt();
        for (layer, parameters) in self.network.parameters.iter_mut().enumerate() {
            let moments = self.means[layer].iter_mut().zip(&mut self.squares[layer]);
            for ((parameter, gradient), (mean, square)) in parameters
                .iter_mut()
                .zip(&self.gradients[layer])
                .zip(moments)
            {
                // The tiny terms keep the moments of dead units from becoming slow subnormals.
                *mean += 0.1 * (gradient + 1e-20 - *mean);
                *square += 0.01 * (gradient * gradient + 1e-20 - *square);
                *parameter -= rate
                    * (correction * *mean / (square.sqrt() + 1e-8) + WEIGHT_DECAY * *parameter);
            }
        }
    }

    fn backpropagate(&mut self) {
        let [slopes, by_windows] = &mut self.slopes;
        for (index, layer) in self.network.architecture.layers.iter().enumerate().rev() {
            let (windows, weight_count) = (
                &self.activations[index].windows,
                layer.window() * layer.outputs,
            );
            zero(&mut self.gradients[index], layer.parameters());
            let (of_weights, of_biases) = self.gradients[index].split_at_mut(weight_count);
            // In slices that stay in the cache.
            for (windows, slopes) in windows
                .chunks(96 * layer.window())
                .zip(slopes.chunks(96 * layer.outputs))
            {
                transpose(windows, layer.window(), &mut self.transposed);
                add_product(&self.transposed, slopes, of_weights, layer.outputs);
            }
            slopes
                .chunks_exact(layer.outputs)
                .for_each(|row| add(of_biases, row));
            if index > 0 {
                transpose(
                    &self.network.parameters[index][..weight_count],
                    layer.outputs,
                    &mut self.transposed,
                );
                zero(by_windows, windows.len());
                add_product(slopes, &self.transposed, by_windows, layer.window());
                let input = &self.activations[index - 1].output;
                zero(slopes, input.len());
                layer.for_each_link(input.len(), |from, to, length| {
                    add(&mut slopes[to..], &by_windows[from..from + length])
                });
                for (slope, &value) in slopes.iter_mut().zip(input) {
                    *slope = if value > 0.0 { *slope } else { 0.0 };
                }
            }
        }
    }
}

fn transpose(matrix: &[f32], columns: usize, result: &mut Vec<f32>) {
    result.resize(matrix.len(), 0.0);
    for (column, result) in result.chunks_exact_mut(matrix.len() / columns).enumerate() {
        for (result, row) in result.iter_mut().zip(matrix.chunks_exact(columns)) {
            *result = row[column];
        }
    }
}

fn zero(values: &mut Vec<f32>, length: usize) {
    values.clear();
    values.resize(length, 0.0);
}

fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut()
        .zip(values)
        .for_each(|(sum, value)| *sum += value);
}

/// The file that `Network::from_bytes` reads.
pub fn to_bytes(network: &Network) -> Vec<u8> {
    let rounded = network
        .parameters
        .iter()
        .flatten()
        .map(|parameter| ((parameter.to_bits() + 0x8000) >> 16) as u16);
    network
        .architecture
        .magic
        .iter()
        .copied()
        .chain(rounded.flat_map(u16::to_le_bytes))
        .collect()
}
