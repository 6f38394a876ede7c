//! Small convolutional networks, as the readers of digits and of words use them.

mod matrix;

pub(crate) use self::matrix::LANES;
pub use self::matrix::add_product;

/// A convolution over pixels that each hold their channels side by side.
#[derive(Clone, Copy)]
pub struct Convolution {
    width: usize,
    /// Of each picture in the input. `None` if the input is one picture of any height.
    height: Option<usize>,
    channels: usize,
    /// Across and down. A kernel as wide as the input is not padded at its sides.
    kernel: [usize; 2],
    stride: usize,
    /// The channels of the output.
    pub outputs: usize,
}

impl Convolution {
    /// A square kernel over pictures of this width, height and number of channels.
    pub(crate) const fn of_pictures(
        [width, height, channels]: [usize; 3],
        kernel: usize,
        stride: usize,
        outputs: usize,
    ) -> Self {
        Self {
            height: Some(height),
            ..Self::of_strip([width, channels], [kernel; 2], stride, outputs)
        }
    }

    /// A kernel over one picture of this width and number of channels, and of any height.
    pub(crate) const fn of_strip(
        [width, channels]: [usize; 2],
        kernel: [usize; 2],
        stride: usize,
        outputs: usize,
    ) -> Self {
        Self {
            width,
            height: None,
            channels,
            kernel,
            stride,
            outputs,
        }
    }

    /// The inputs that one output pixel sees.
    pub fn window(&self) -> usize {
        self.kernel[0] * self.kernel[1] * self.channels
    }

    /// A row of weights for each input of the window, then a row of biases.
    pub fn parameters(&self) -> usize {
        (self.window() + 1) * self.outputs
    }

    /// The padding at each side, and the output's width.
    fn across(&self) -> (usize, usize) {
        match self.kernel[0] == self.width {
            true => (0, 1),
            false => (self.kernel[0] / 2, self.width / self.stride),
        }
    }

    /// Calls `link(in the windows, in the input, length)` for each stretch that the unrolled
    /// windows of `input_length` values copy from them.
    pub fn for_each_link(&self, input_length: usize, mut link: impl FnMut(usize, usize, usize)) {
        let (width, channels) = (self.width, self.channels);
        let height = self.height.unwrap_or(input_length / (width * channels));
        let ((left, output_width), top) = (self.across(), self.kernel[1] / 2);
        let inside = |at: usize, padding: usize, kernel: usize, limit: usize| {
            padding.saturating_sub(at)..kernel.min(limit + padding - at)
        };
        let mut window = 0;
        for picture in (0..input_length).step_by(width * height * channels) {
            for y in (0..height).step_by(self.stride) {
                for x in (0..output_width).map(|x| x * self.stride) {
                    let columns = inside(x, left, self.kernel[0], width);
                    for row in inside(y, top, self.kernel[1], height) {
                        let pixel = (y + row - top) * width + x + columns.start - left;
                        let place = (row * self.kernel[0] + columns.start) * channels;
                        let length = columns.len() * channels;
                        link(window + place, picture + pixel * channels, length);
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
        Activation { windows, output }: &mut Activation,
    ) {
        let pixels = input.len() / (self.width * self.channels) / self.stride * self.across().1;
        // The padding is never written to, so it stays zero for as long as it stays in place.
        if self.height.is_none() {
            windows.clear();
        }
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
pub struct Activation {
    /// The input, unrolled to one window for each output pixel.
    pub windows: Vec<f32>,
    /// Pixel by pixel.
    pub output: Vec<f32>,
}

/// Each layer's work for one network. Using it again saves allocating it.
pub type Activations = Vec<Activation>;

/// The shape of a network.
pub struct Architecture {
    /// Starts the weights file. Its number changes with the layers or the way inputs are cut.
    pub magic: &'static [u8],
    /// Every layer but the last is followed by a ReLU.
    pub layers: &'static [Convolution],
}

/// An architecture with its weights.
pub struct Network {
    /// Its shape.
    pub architecture: &'static Architecture,
    /// Those of each layer.
    pub parameters: Vec<Vec<f32>>,
}

impl Network {
    /// Reads the magic, then each parameter as the upper two bytes of its float, low byte first.
    pub fn from_bytes(architecture: &'static Architecture, bytes: &[u8]) -> Option<Self> {
        let pairs = bytes.strip_prefix(architecture.magic)?.as_chunks().0;
        let mut values = pairs
            .iter()
            .map(|&[low, high]| f32::from_le_bytes([0, 0, low, high]));
        let counts = architecture.layers.iter().map(Convolution::parameters);
        (values.len() == counts.clone().sum::<usize>()).then(|| Self {
            architecture,
            parameters: counts
                .map(|count| values.by_ref().take(count).collect())
                .collect(),
        })
    }

    /// The chance of each of the first `CLASSES` outputs, for each pixel of the last layer.
    pub fn classify<const CLASSES: usize>(
        &self,
        input: &[f32],
        activations: &mut Activations,
    ) -> Vec<[f32; CLASSES]> {
        let layers = self.architecture.layers;
        activations.resize_with(layers.len(), Activation::default);
        let mut values = input;
        for (index, activation) in activations.iter_mut().enumerate() {
            layers[index].forward(&self.parameters[index], values, activation);
            if index + 1 < layers.len() {
                for value in &mut activation.output {
                    *value = value.max(0.0);
                }
            }
            values = &activation.output;
        }
        let scores = values.chunks_exact(layers[layers.len() - 1].outputs);
        scores.map(softmax).collect()
    }
}

fn softmax<const CLASSES: usize>(scores: &[f32]) -> [f32; CLASSES] {
    let scores: [f32; CLASSES] = std::array::from_fn(|class| scores[class]);
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps the odds from becoming slow subnormals.
    let odds = scores.map(|score| (score - best).max(-40.0).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
