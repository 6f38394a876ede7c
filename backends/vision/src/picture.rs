//! Picture files: decoding to sRGB frames, and encoding as PNG.

use std::{
    fs,
    io::{self, Cursor, Read},
    path::Path,
};

use image::{
    ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageResult, Limits,
    codecs::{
        bmp::BmpDecoder,
        gif::GifDecoder,
        jpeg::JpegDecoder,
        png::{CompressionType, FilterType, PngDecoder, PngEncoder},
        tiff::TiffDecoder,
        webp::WebPDecoder,
    },
    metadata::Orientation,
};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use pilot2048_core::{Error, Frame, Result};

/// Room for the largest frame at 16 bits a channel, uncompressed.
const MAX_BYTES: u64 = 9 * Frame::MAX_PIXELS;

/// The formats that are read, for messages.
pub const FORMAT_NAMES: &str = "PNG, JPEG, WebP, BMP, GIF or TIFF";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Android's `screencap` may print a warning of a few lines before its PNG.
pub const MAX_PREAMBLE_BYTES: usize = 4096;

/// Reads a PNG, JPEG, WebP, BMP, GIF or TIFF file as an upright sRGB frame, whatever its extension.
///
/// # Errors
/// If the file is missing, damaged, of another format, or above [`Frame::MAX_PIXELS`].
/// The message names the file.
pub fn load_picture(path: &Path) -> Result<Frame> {
    let load = || {
        if fs::metadata(path).map_err(unreadable)?.len() > MAX_BYTES {
            return Err(Error::failed("the file is too large to be a screenshot"));
        }
        read_picture(fs::File::open(path).map_err(unreadable)?)
    };
    load().map_err(|error| error.at(path.display()))
}

/// [`load_picture`] for a stream, such as a pipe.
///
/// # Errors
/// If it is damaged, of another format, or above [`Frame::MAX_PIXELS`].
pub fn read_picture(stream: impl Read) -> Result<Frame> {
    let mut bytes = Vec::new();
    // A pipe or a device may never end.
    (stream.take(MAX_BYTES).read_to_end(&mut bytes)).map_err(unreadable)?;
    decode_picture(&bytes)
}

fn unreadable(error: io::Error) -> Error {
    Error::failed(format!("cannot read the file: {error}")).with_source(error)
}

/// The frame as an RGB PNG, compressed for speed rather than size.
///
/// # Errors
/// If the encoder fails.
pub fn encode_png(frame: &Frame) -> Result<Vec<u8>> {
    let pixels = frame.rgba().as_chunks::<4>().0;
    let rgb: Vec<[u8; 3]> = pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let (width, height) = (frame.width(), frame.height());
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Level(4), FilterType::Up)
        .write_image(rgb.as_flattened(), width, height, ExtendedColorType::Rgb8)
        .map_err(|error| Error::failed(format!("cannot encode a PNG: {error}")))?;
    Ok(png)
}

/// Whether a file that begins with `start` is a picture, be it in a format that is not read.
pub fn is_picture(start: &[u8]) -> bool {
    find_picture(start).is_some() || unread_format(start).is_some()
}

/// The format, if it is one that is read, and the picture without any text before it.
fn find_picture(bytes: &[u8]) -> Option<(ImageFormat, &[u8])> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    match image::guess_format(bytes) {
        // Text can begin with `BM` too, but holds no zero byte, as a BMP's header does.
        Ok(Bmp) if !bytes.iter().take(18).any(|&byte| byte == 0) => None,
        Ok(format @ (Png | Jpeg | WebP | Bmp | Gif | Tiff)) => Some((format, bytes)),
        _ => {
            let text = bytes.iter().take(MAX_PREAMBLE_BYTES);
            let start = text
                .take_while(|&&byte| byte != 0 && byte.is_ascii())
                .count();
            (bytes[start..].starts_with(PNG_SIGNATURE)).then_some((Png, &bytes[start..]))
        }
    }
}

/// The formats in which phones and browsers save pictures, and which have no decoder here.
fn unread_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes.get(4..12)? {
        b"ftypavif" | b"ftypavis" => Some("AVIF"),
        b"ftypheic" | b"ftypheix" | b"ftyphevc" | b"ftypmif1" | b"ftypmsf1" => Some("HEIC"),
        b"JXL \r\n\x87\n" => Some("JPEG XL"),
        _ => bytes.starts_with(b"\xff\x0a").then_some("JPEG XL"),
    }
}

/// Decodes the bytes of a picture file.
///
/// # Errors
/// Those of [`read_picture`].
pub fn decode_picture(bytes: &[u8]) -> Result<Frame> {
    if bytes.is_empty() {
        return Err(Error::failed("the picture is empty (0 bytes)"));
    }
    let (format, bytes) = find_picture(bytes).ok_or_else(|| {
        Error::failed(match unread_format(bytes) {
            Some(name) => format!("{name} pictures are not read; save it as PNG or JPEG"),
            None => format!("this is not a {FORMAT_NAMES} picture"),
        })
    })?;
    let damaged = |error| match error {
        ImageError::Limits(_) => {
            Error::failed("the picture needs over 512 MiB; crop it to the game")
        }
        _ => Error::failed(format!("the picture is damaged or cut short: {error}")),
    };
    let ((width, height), profile, orientation) = read_header(format, bytes).map_err(damaged)?;
    if u64::from(width) * u64::from(height) > Frame::MAX_PIXELS {
        return Err(Error::failed(format!(
            "the picture is {width}x{height}, above the limit of {} pixels; crop it to the game",
            Frame::MAX_PIXELS
        )));
    }
    if format == ImageFormat::Jpeg && jpeg_is_cut_short(bytes) {
        return Err(Error::failed(
            "the picture is cut short: its end is missing",
        ));
    }
    let mut picture = image::load_from_memory(bytes).map_err(damaged)?;
    picture.apply_orientation(orientation);

    let (width, height) = (picture.width(), picture.height());
    let mut rgba = picture.into_rgba8().into_raw();
    if let Some(profile) = profile
        && let Err(error) = convert_to_srgb(&mut rgba, width, &profile)
    {
        log::warn!("ignoring the picture's colour profile: {error}");
    }
    lay_on_white(&mut rgba);
    Frame::from_rgba(width, height, rgba)
}

/// The size, the colour profile and the orientation.
type Header = ((u32, u32), Option<Vec<u8>>, Orientation);

/// `ImageReader` would give these too, but it is generic, so all its decoders would be compiled here again.
fn read_header(format: ImageFormat, bytes: &[u8]) -> ImageResult<Header> {
    fn header(mut decoder: impl ImageDecoder) -> Header {
        let profile = decoder.icc_profile().ok().flatten();
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        (decoder.dimensions(), profile, orientation)
    }
    let bytes = Cursor::new(bytes);
    match format {
        ImageFormat::Bmp => BmpDecoder::new(bytes).map(header),
        ImageFormat::Gif => GifDecoder::new(bytes).map(header),
        ImageFormat::Jpeg => JpegDecoder::new(bytes).map(header),
        ImageFormat::Tiff => TiffDecoder::new(bytes).map(header),
        ImageFormat::WebP => WebPDecoder::new(bytes).map(header),
        _ => PngDecoder::with_limits(bytes, Limits::default()).map(header),
    }
}

/// The decoder fills a missing end with grey instead of failing.
fn jpeg_is_cut_short(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // Skips whole segments, since one may hold a thumbnail with its own end marker.
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = match marker {
            0xff => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

fn convert_to_srgb(rgba: &mut [u8], width: u32, icc: &[u8]) -> Result<(), moxcms::CmsError> {
    let profile = ColorProfile::new_from_slice(icc)?;
    // The decoder has already turned grey and CMYK into RGB.
    if profile.color_space != DataColorSpace::Rgb {
        return Ok(());
    }
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let transform = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options)?;
    let mut original = vec![0; 4 * width.max(1) as usize];
    for row in rgba.chunks_exact_mut(original.len()) {
        original.copy_from_slice(row);
        transform.transform(&original, row)?;
    }
    Ok(())
}

fn lay_on_white(rgba: &mut [u8]) {
    for [colour @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        if *alpha != u8::MAX {
            for channel in colour {
                *channel = 255 - (u16::from(255 - *channel) * u16::from(*alpha) / 255) as u8;
            }
            *alpha = u8::MAX;
        }
    }
}
