//! Gradient descent on the network.

use crate::{
    generator::dice::Dice,
    glyph::{HEIGHT, WIDTH},
    matrix::add_product,
    network::{CLASSES, LAYERS, MAGIC, Network, SCORES, Tape},
    samples::Sample,
};

const BATCH: usize = 32;
const PEAK_RATE: f32 = 1.5e-3;
const WEIGHT_DECAY: f32 = 0.05;
/// Keeps the network from growing sure of glyphs that nobody could read.
const LABEL_SMOOTHING: f32 = 0.005;

type Parameters = [Vec<f32>; LAYERS.len()];

fn zeros() -> Parameters {
    LAYERS.map(|layer| vec![0.0; layer.parameters()])
}

/// AdamW, with a short warm-up and a rate that then falls evenly to zero.
pub fn train(samples: &[Sample], epochs: usize, dice: &mut Dice) -> Network {
    let mut network = Network(LAYERS.map(|layer| {
        let bound = (6.0 / layer.window() as f32).sqrt();
        let mut parameters: Vec<_> = (0..layer.window() * layer.outputs)
            .map(|_| dice.between(-bound, bound))
            .collect();
        parameters.resize(layer.parameters(), 0.0);
        parameters
    }));
    let (mut means, mut squares) = (zeros(), zeros());
    let mut workspace = Workspace::default();
    let mut order: Vec<_> = samples.iter().collect();
    let (steps, mut step) = (epochs * (samples.len() / BATCH), 0i32);
    for epoch in 1..=epochs {
        (1..order.len()).for_each(|index| order.swap(index, dice.below(index + 1)));
        let mut loss = 0.0;
        for batch in order.chunks_exact(BATCH) {
            step += 1;
            let rate = PEAK_RATE * (step as f32 / 300.0).min(1.0 - step as f32 / steps as f32);
            let correction = (1.0 - 0.99f32.powi(step)).sqrt();
            loss += workspace.backpropagate(&network, batch, dice);
            for layer in 0..LAYERS.len() {
                let moments = means[layer].iter_mut().zip(&mut squares[layer]);
                for ((parameter, gradient), (mean, square)) in network.0[layer]
                    .iter_mut()
                    .zip(&workspace.gradients[layer])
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
        eprintln!("epoch {epoch}: loss {:.4}", loss / samples.len() as f32);
    }
    network
}

/// The buffers of backpropagation, which are too large to allocate at every step.
#[derive(Default)]
struct Workspace {
    tape: Tape,
    gradients: Parameters,
    /// The loss's slopes by a layer's outputs, and by its windows.
    slopes: [Vec<f32>; 2],
    transposed: Vec<f32>,
}

impl Workspace {
    /// Sets the gradients, and returns the batch's summed loss.
    fn backpropagate(&mut self, network: &Network, batch: &[&Sample], dice: &mut Dice) -> f32 {
        let mut inks = Vec::with_capacity(BATCH * WIDTH * HEIGHT);
        batch
            .iter()
            .for_each(|sample| sample.append_jittered(dice, &mut inks));
        let [slopes, by_windows] = &mut self.slopes;
        let mut loss = 0.0;
        slopes.clear();
        for (mut chances, sample) in network
            .classify(&inks, &mut self.tape)
            .into_iter()
            .zip(batch)
        {
            loss -= chances[sample.class].max(1e-9).ln();
            chances[sample.class] -= 1.0 - LABEL_SMOOTHING;
            slopes.extend(
                chances.map(|excess| (excess - LABEL_SMOOTHING / CLASSES as f32) / BATCH as f32),
            );
            slopes.extend([0.0; SCORES - CLASSES]);
        }

        for (index, layer) in LAYERS.iter().enumerate().rev() {
            let (windows, weight_count) =
                (&self.tape[index].windows, layer.window() * layer.outputs);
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
                    &network.0[index][..weight_count],
                    layer.outputs,
                    &mut self.transposed,
                );
                zero(by_windows, windows.len());
                add_product(slopes, &self.transposed, by_windows, layer.window());
                let input = &self.tape[index - 1].output;
                zero(slopes, input.len());
                layer.for_each_link(input.len(), |from, to, length| {
                    add(&mut slopes[to..], &by_windows[from..from + length])
                });
                for (slope, &value) in slopes.iter_mut().zip(input) {
                    *slope = if value > 0.0 { *slope } else { 0.0 };
                }
            }
        }
        loss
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
        .0
        .iter()
        .flatten()
        .map(|parameter| ((parameter.to_bits() + 0x8000) >> 16) as u16);
    MAGIC
        .iter()
        .copied()
        .chain(rounded.flat_map(u16::to_le_bytes))
        .collect()
}
