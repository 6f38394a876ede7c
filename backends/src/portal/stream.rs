//! The shared monitor's video, from PipeWire. Frames come only when the screen changes, so a
//! thread keeps the newest. The compositor draws each one anew for us, so the video can be paused.

use std::{
    error,
    io::Cursor,
    mem,
    os::fd::OwnedFd,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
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
/// A capture waits this long for a frame that it has not given yet, before it repeats the last.
const NEXT_FRAME_WAIT: Duration = Duration::from_millis(25);
/// A compositor sends a frame whenever its video resumes, even of a still screen.
const RESUME_TIMEOUT: Duration = Duration::from_secs(2);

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
    /// Whether `newest` has come since the last capture.
    is_fresh: bool,
    /// Why no more frames will come.
    end: Option<String>,
}

/// What the thread tells.
#[derive(Default)]
struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

impl Inbox {
    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut lock(&self.state));
        self.changed.notify_one();
    }

    /// The state once it has a fresh frame or has ended, or else after `limit`.
    fn wait(&self, limit: Duration) -> MutexGuard<'_, State> {
        let is_stale = |state: &mut State| !state.is_fresh && state.end.is_none();
        let waited = (self.changed).wait_timeout_while(lock(&self.state), limit, is_stale);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// What the thread is told.
enum Request {
    SetActive(bool),
    Quit,
}

pub(super) struct Stream {
    pub node: u32,
    /// Pixels to a logical unit.
    pub scale: f32,
    is_paused: bool,
    /// False once a pause has ended without a frame, since further ones could hide a move.
    can_pause: bool,
    inbox: Arc<Inbox>,
    requests: channel::Sender<Request>,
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
        let inbox = Arc::<Inbox>::default();
        let (requests, requested) = channel::channel();
        let written = Arc::clone(&inbox);
        let thread = thread::Builder::new().spawn(move || {
            if let Err(error) = receive(remote, node, &written, requested) {
                written.update(|state| state.end = Some(error.to_string()));
            }
        });
        let mut stream = Self {
            node,
            scale: 1.0,
            is_paused: false,
            can_pause: true,
            inbox,
            requests,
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
            let state = self.inbox.wait(POLL_INTERVAL);
            match (&state.end, state.newest.width) {
                (Some(cause), _) => return Err(no_video(cause)),
                (None, 0) => {}
                (None, width) => return Ok(width),
            }
        }
        Err(no_video("none came in time"))
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.inbox.state).end.is_some()
    }

    /// Stops the video until the next capture.
    pub fn pause(&mut self) {
        if self.can_pause {
            self.is_paused = self.requests.send(Request::SetActive(false)).is_ok();
        }
    }

    pub fn capture(&mut self, region: Option<Rect>) -> Result<Frame> {
        if mem::take(&mut self.is_paused) {
            lock(&self.inbox.state).is_fresh = false;
            self.requests.send(Request::SetActive(true)).ok();
            self.can_pause = self.inbox.wait(RESUME_TIMEOUT).is_fresh;
        }
        let mut state = self.inbox.wait(NEXT_FRAME_WAIT);
        state.is_fresh = false;
        state.newest.convert(region, self.scale)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.requests.send(Request::Quit).is_ok() {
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
    inbox: &Arc<Inbox>,
    requests: channel::Receiver<Request>,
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
        .add_local_listener_with_user_data((Arc::clone(inbox), VideoInfoRaw::default()))
        .state_changed(|_, (inbox, _), _, new| {
            let cause = match new {
                StreamState::Error(cause) => cause,
                StreamState::Unconnected => "it was disconnected".to_owned(),
                _ => return,
            };
            inbox.update(|state| state.end = Some(cause));
        })
        .param_changed(|_, (_, format), id, value| {
            if let Some(value) = value.filter(|_| id == ParamType::Format.as_raw()) {
                format.parse(value).ok();
            }
        })
        .process(|stream, (inbox, format)| {
            while let Some(mut buffer) = stream.dequeue_buffer() {
                if let Some(plane) = buffer.datas_mut().first_mut() {
                    inbox.update(|state| {
                        state.is_fresh |= state.newest.copy_from(plane, format).is_some();
                    });
                }
            }
        })
        .register()?;

    let formats = accepted_formats()?;
    let formats = Pod::from_bytes(&formats).ok_or("the list of formats is malformed")?;
    // Reconnecting would pick any other video, such as a camera's.
    let flags = StreamFlags::AUTOCONNECT | StreamFlags::DONT_RECONNECT | StreamFlags::MAP_BUFFERS;
    stream.connect(Direction::Input, Some(node), flags, &mut [formats])?;
    let (running, video) = (main_loop.clone(), stream.clone());
    let _requests = requests.attach(main_loop.loop_(), move |request| match request {
        Request::SetActive(is_active) => drop(video.set_active(is_active)),
        Request::Quit => running.quit(),
    });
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
