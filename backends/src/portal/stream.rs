//! The shared monitor's video, from PipeWire. Frames come only when the screen changes, so a
//! thread keeps the newest.

use std::{
    error,
    io::Cursor,
    os::fd::OwnedFd,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use pilot2048_core::{Error, Frame, Limits, Point, Rect, Result};
use pipewire::{
    channel,
    context::ContextRc,
    keys,
    main_loop::MainLoopRc,
    properties::properties,
    spa::{
        buffer::{ChunkFlags, Data},
        param::{
            ParamType,
            format::{FormatProperties, MediaSubtype, MediaType},
            video::{VideoFormat, VideoInfoRaw},
        },
        pod::{self, Pod, serialize::PodSerializer},
        utils::{Direction, SpaTypes},
    },
    stream::{StreamFlags, StreamRc, StreamState},
};

use super::lock;

const FIRST_FRAME_TIMEOUT: Duration = Duration::from_secs(20);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A frame as it arrived. Only the region that is asked for gets converted.
#[derive(Default)]
struct RawFrame {
    bytes: Vec<u8>,
    width: u32,
    height: u32,
    stride: usize,
    is_blue_first: bool,
}

#[derive(Default)]
struct State {
    newest: RawFrame,
    /// Why no more frames will come.
    end: Option<String>,
}

pub(super) struct Stream {
    pub node: u32,
    /// Pixels to a logical unit.
    pub scale: f32,
    state: Arc<Mutex<State>>,
    quit: channel::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Stream {
    /// Waits for the first frame.
    pub fn open(
        remote: OwnedFd,
        node: u32,
        logical_width: Option<u32>,
        limits: &Limits,
    ) -> Result<Self> {
        let state = Arc::<Mutex<State>>::default();
        let (quit, on_quit) = channel::channel();
        let written = Arc::clone(&state);
        let thread = thread::Builder::new().spawn(move || {
            if let Err(error) = receive(remote, node, &written, on_quit) {
                lock(&written).end = Some(error.to_string());
            }
        });
        let mut stream = Self {
            node,
            scale: 1.0,
            state,
            quit,
            thread: Some(thread.map_err(|error| no_video(&error.to_string()))?),
        };
        let width = stream.await_first_frame(limits)?;
        stream.scale = width as f32 / logical_width.unwrap_or(width) as f32;
        Ok(stream)
    }

    /// Gives its width.
    fn await_first_frame(&self, limits: &Limits) -> Result<u32> {
        let start = Instant::now();
        while start.elapsed() < FIRST_FRAME_TIMEOUT {
            limits.check()?;
            thread::sleep(POLL_INTERVAL);
            let state = lock(&self.state);
            match (&state.end, state.newest.width) {
                (Some(cause), _) => return Err(no_video(cause)),
                (None, 0) => {}
                (None, width) => return Ok(width),
            }
        }
        Err(no_video("none came in time"))
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.state).end.is_some()
    }

    pub fn capture(&self, region: Option<Rect>) -> Result<Frame> {
        lock(&self.state).newest.convert(region, self.scale)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.quit.send(()).is_ok() {
            self.thread.take().map(JoinHandle::join);
        }
    }
}

fn no_video(cause: &str) -> Error {
    Error::failed(format!(
        "the shared monitor sends no picture ({cause}). Check that PipeWire and WirePlumber are \
         running, or play a web page with `--url`"
    ))
}

fn receive(
    remote: OwnedFd,
    node: u32,
    state: &Arc<Mutex<State>>,
    on_quit: channel::Receiver<()>,
) -> Result<(), Box<dyn error::Error>> {
    pipewire::init();
    let main_loop = MainLoopRc::new(None)?;
    let core = ContextRc::new(&main_loop, None)?.connect_fd_rc(remote, None)?;
    let role = properties! {
        *keys::MEDIA_TYPE => "Video",
        *keys::MEDIA_CATEGORY => "Capture",
        *keys::MEDIA_ROLE => "Screen",
    };
    let stream = StreamRc::new(core, "pilot2048", role)?;
    let _listener = stream
        .add_local_listener_with_user_data((Arc::clone(state), VideoInfoRaw::default()))
        .state_changed(|_, (state, _), _, new| match new {
            StreamState::Error(cause) => lock(state).end = Some(cause),
            StreamState::Unconnected => lock(state).end = Some("it was disconnected".to_owned()),
            _ => {}
        })
        .param_changed(|_, (_, format), id, value| {
            if let Some(value) = value.filter(|_| id == ParamType::Format.as_raw()) {
                format.parse(value).ok();
            }
        })
        .process(|stream, (state, format)| {
            while let Some(mut buffer) = stream.dequeue_buffer() {
                if let Some(plane) = buffer.datas_mut().first_mut() {
                    lock(state).newest.copy_from(plane, format);
                }
            }
        })
        .register()?;

    let formats = accepted_formats()?;
    let formats = Pod::from_bytes(&formats).ok_or("the list of formats is malformed")?;
    // Reconnecting would pick any other video, such as a camera's.
    let flags = StreamFlags::AUTOCONNECT | StreamFlags::DONT_RECONNECT | StreamFlags::MAP_BUFFERS;
    stream.connect(Direction::Input, Some(node), flags, &mut [formats])?;
    let quitting = main_loop.clone();
    let _on_quit = on_quit.attach(main_loop.loop_(), move |()| quitting.quit());
    main_loop.run();
    Ok(())
}

/// Four bytes a pixel, at any size and rate. Naming no modifier asks for shared memory.
fn accepted_formats() -> Result<Vec<u8>, Box<dyn error::Error>> {
    let formats = pod::object!(
        SpaTypes::ObjectParamFormat,
        ParamType::EnumFormat,
        pod::property!(FormatProperties::MediaType, Id, MediaType::Video),
        pod::property!(FormatProperties::MediaSubtype, Id, MediaSubtype::Raw),
        pod::property!(
            FormatProperties::VideoFormat,
            Choice,
            Enum,
            Id,
            VideoFormat::BGRx,
            VideoFormat::BGRx,
            VideoFormat::BGRA,
            VideoFormat::RGBx,
            VideoFormat::RGBA,
        ),
    );
    let (written, _) =
        PodSerializer::serialize(Cursor::new(Vec::new()), &pod::Value::Object(formats))?;
    Ok(written.into_inner())
}

impl RawFrame {
    /// Changes nothing if `plane` holds no whole picture, as when only the pointer has moved.
    fn copy_from(&mut self, plane: &mut Data, format: &VideoInfoRaw) -> Option<()> {
        let (size, chunk) = (format.size(), plane.chunk());
        let (start, stride) = (
            chunk.offset() as usize,
            usize::try_from(chunk.stride()).ok()?,
        );
        let is_whole = chunk.size() > 0
            && !chunk.flags().contains(ChunkFlags::CORRUPTED)
            && stride >= 4 * size.width as usize;
        let memory = plane.data().filter(|_| is_whole)?;
        let bytes = memory.get(start..)?.get(..stride * size.height as usize)?;
        bytes.clone_into(&mut self.bytes);
        (self.width, self.height, self.stride) = (size.width, size.height, stride);
        self.is_blue_first = [VideoFormat::BGRx, VideoFormat::BGRA].contains(&format.format());
        Some(())
    }

    /// `region` is in logical units. If it is off the monitor, the frame shows everything.
    fn convert(&self, region: Option<Rect>, scale: f32) -> Result<Frame> {
        let units = |pixels: u32| (pixels as f32 / scale).round() as u32;
        let monitor = Rect::new(0, 0, units(self.width), units(self.height));
        let area = (region.and_then(|region| region.intersection(monitor))).unwrap_or(monitor);
        let pixels = |units: i32, most: u32| ((units as f32 * scale).round() as u32).min(most);
        let [left, right] = [area.x, area.right()].map(|x| pixels(x, self.width));
        let [top, bottom] = [area.y, area.bottom()].map(|y| pixels(y, self.height));

        let columns = 4 * left as usize..4 * right as usize;
        let mut rgba = Vec::with_capacity(columns.len() * (bottom - top) as usize);
        for y in top..bottom {
            rgba.extend_from_slice(&self.bytes[y as usize * self.stride..][columns.clone()]);
        }
        if self.is_blue_first {
            for pixel in rgba.as_chunks_mut().0 {
                *pixel = (u32::from_be_bytes(*pixel) >> 8 | 0xff00_0000).to_le_bytes();
            }
        }
        let frame = Frame::from_rgba(right - left, bottom - top, rgba)?;
        Ok(frame.placed(Point::new(area.x, area.y), scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_of_a_scaled_and_padded_frame_keeps_its_colours_and_its_place() {
        // Red is the column and green the row. Each row has two pixels of padding.
        let rows = (0..60).flat_map(|y| (0..92).flat_map(move |x| [7, y, x, 0]));
        let raw = RawFrame {
            bytes: rows.collect(),
            width: 90,
            height: 60,
            stride: 4 * 92,
            is_blue_first: true,
        };
        let frame = raw.convert(Some(Rect::new(20, 10, 500, 10)), 1.5).unwrap();
        assert_eq!(frame.to_screen(frame.bounds()), Rect::new(20, 10, 40, 10));
        assert_eq!(frame.pixel(0, 0), [30, 15, 7]);
        assert_eq!(frame.pixel(59, 14), [89, 29, 7]);

        let whole = raw.convert(Some(Rect::new(-50, 0, 50, 50)), 1.5).unwrap();
        assert_eq!(whole.bounds(), Rect::new(0, 0, 90, 60));
    }
}
