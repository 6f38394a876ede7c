//! The small convolutional network that names a glyph.

use super::{
    glyph::{HEIGHT, WIDTH},
    matrix::{LANES, add_product},
};

/// Classes 0 to 17 are the exponents, 0 being a mark that stands for an empty cell.
pub(crate) const CLASSES: usize = 19;
/// The class of all that is no 2048 tile: other numbers, words and pictures.
pub(crate) const OTHER: usize = CLASSES - 1;

/// The last layer's outputs, of which those past the classes are unused.
pub(crate) const SCORES: usize = CLASSES.next_multiple_of(LANES);

/// Starts the weights file. Its number changes with the layers or the way glyphs are cut.
pub(crate) const MAGIC: &[u8] = b"pilot2048 digits 1\n";

/// A convolution over pixels that each hold their channels side by side.
#[derive(Clone, Copy)]
pub(crate) struct Layer {
    /// Width, height and channels.
    input: [usize; 3],
    kernel: usize,
    stride: usize,
    padding: usize,
    pub outputs: usize,
}

/// Every layer but the last is followed by a ReLU.
pub(crate) const LAYERS: [Layer; 6] = [
    Layer::convolution([WIDTH, HEIGHT, 1], 5, 2, 16),
    Layer::convolution([WIDTH / 2, HEIGHT / 2, 16], 3, 2, 48),
    Layer::convolution([WIDTH / 4, HEIGHT / 4, 48], 3, 1, 48),
    Layer::convolution([WIDTH / 4, HEIGHT / 4, 48], 3, 2, 64),
    Layer::convolution([1, 1, WIDTH / 8 * HEIGHT / 8 * 64], 1, 1, 128),
    Layer::convolution([1, 1, 128], 1, 1, SCORES),
];

impl Layer {
    const fn convolution(input: [usize; 3], kernel: usize, stride: usize, outputs: usize) -> Self {
        Self {
            input,
            kernel,
            stride,
            padding: kernel / 2,
            outputs,
        }
    }

    /// The inputs that one output pixel sees.
    pub fn window(&self) -> usize {
        self.kernel * self.kernel * self.input[2]
    }

    /// A row of weights for each input of the window, then a row of biases.
    pub fn parameters(&self) -> usize {
        (self.window() + 1) * self.outputs
    }

    /// Calls `link(in the windows, in the input, length)` for each stretch that the unrolled
    /// windows of `input_length` values copy from them.
    pub fn for_each_link(&self, input_length: usize, mut link: impl FnMut(usize, usize, usize)) {
        let [width, height, channels] = self.input;
        let mut window = 0;
        for picture in (0..input_length).step_by(width * height * channels) {
            for y in (0..height).step_by(self.stride) {
                for x in (0..width).step_by(self.stride) {
                    let inside = |at: usize, limit: usize| {
                        self.padding.saturating_sub(at)..self.kernel.min(limit + self.padding - at)
                    };
                    let columns = inside(x, width);
                    for row in inside(y, height) {
                        let pixel =
                            (y + row - self.padding) * width + x + columns.start - self.padding;
                        let place = (row * self.kernel + columns.start) * channels;
                        link(
                            window + place,
                            picture + pixel * channels,
                            columns.len() * channels,
                        );
                    }
                    window += self.window();
                }
            }
        }
    }

    fn forward(
        &self,
        parameters: &[f32],
        input: &[f32],
        Activity { windows, output }: &mut Activity,
    ) {
        let pixels = input.len() / self.input[2] / (self.stride * self.stride);
        // The padding is never written to, so it stays zero.
        windows.resize(pixels * self.window(), 0.0);
        self.for_each_link(input.len(), |to, from, length| {
            windows[to..to + length].copy_from_slice(&input[from..from + length]);
        });
        let (weights, biases) = parameters.split_at(self.window() * self.outputs);
        output.clear();
        (0..pixels).for_each(|_| output.extend_from_slice(biases));
        add_product(windows, weights, output, self.outputs);
    }
}

/// What one layer computed for a batch.
#[derive(Default)]
pub(crate) struct Activity {
    /// The input, unrolled to one window for each output pixel.
    pub windows: Vec<f32>,
    pub output: Vec<f32>,
}

/// The parameters of each layer.
pub(crate) struct Network(pub [Vec<f32>; LAYERS.len()]);

impl Network {
    /// Reads [`MAGIC`], then each parameter as the upper two bytes of its float, low byte first.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let pairs = bytes.strip_prefix(MAGIC)?.as_chunks().0;
        let mut values = pairs
            .iter()
            .map(|&[low, high]| f32::from_le_bytes([0, 0, low, high]));
        (values.len() == LAYERS.iter().map(Layer::parameters).sum())
            .then(|| Self(LAYERS.map(|layer| values.by_ref().take(layer.parameters()).collect())))
    }

    /// The chance of each class, for each of the glyphs that lie one after another in `inks`.
    ///
    /// `tape` records each layer's work. Using it again saves allocating it.
    pub fn classify(&self, inks: &[f32], tape: &mut Tape) -> Vec<[f32; CLASSES]> {
        let mut values = inks;
        for (index, activity) in tape.iter_mut().enumerate() {
            LAYERS[index].forward(&self.0[index], values, activity);
            if index + 1 < LAYERS.len() {
                activity
                    .output
                    .iter_mut()
                    .for_each(|value| *value = value.max(0.0));
            }
            values = &activity.output;
        }
        values.as_chunks().0.iter().map(softmax).collect()
    }
}

pub(crate) type Tape = [Activity; LAYERS.len()];

fn softmax(scores: &[f32; SCORES]) -> [f32; CLASSES] {
    let scores: [f32; CLASSES] = std::array::from_fn(|class| scores[class]);
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| (score - best).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
