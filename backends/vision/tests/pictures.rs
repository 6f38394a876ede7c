//! Picture files.

use std::{fs, io::Cursor};

use image::{
    DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};
use pilot2048_core::{Frame, Result};
use pilot2048_vision::{encode_png, load_picture};

fn gradient() -> DynamicImage {
    RgbImage::from_fn(64, 48, |x, y| Rgb([3 * x as u8, 4 * y as u8, 100])).into()
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn load(bytes: &[u8]) -> Result<Frame> {
    let file = tempfile::Builder::new().suffix(".gif").tempfile().unwrap();
    fs::write(&file, bytes).unwrap();
    load_picture(file.path())
}

fn assert_near(seen: [u8; 3], expected: [u8; 3]) {
    assert!(
        (0..3).all(|c| seen[c].abs_diff(expected[c]) <= 3),
        "{seen:?} is not {expected:?}"
    );
}

#[test]
fn formats_are_told_by_content_and_a_cut_file_is_an_error() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    // Few enough colours for a GIF's palette.
    let picture = gradient().crop_imm(10, 0, 16, 16);
    for format in [Png, Jpeg, WebP, Bmp, Gif, Tiff] {
        let bytes = encoded(&picture, format);
        assert_near(load(&bytes).unwrap().pixel(10, 10), [60, 40, 100]);
        for length in (0..bytes.len() * 9 / 10).step_by(7) {
            assert!(
                load(&bytes[..length]).is_err(),
                "{format:?} cut to {length} bytes"
            );
        }
    }
}

#[test]
fn a_warning_before_a_png_is_passed_over() {
    let png = encoded(&gradient(), ImageFormat::Png);
    let warned = [b"[Warning] Multiple displays were found.\n", &png[..]].concat();
    assert_eq!(load(&warned).unwrap(), load(&png).unwrap());
}

#[test]
fn sixteen_bits_are_narrowed_and_transparency_lies_on_white() {
    let deep = encoded(&gradient().into_rgb16().into(), ImageFormat::Png);
    assert_eq!(load(&deep).unwrap().pixel(20, 10), [60, 40, 100]);
    let clear = encoded(
        &RgbaImage::from_pixel(2, 2, Rgba([0, 0, 0, 51])).into(),
        ImageFormat::Png,
    );
    assert_eq!(load(&clear).unwrap().pixel(0, 0), [204; 3]);
}

#[test]
fn a_colour_profile_is_applied() {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    encoder
        .set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap())
        .unwrap();
    RgbImage::from_pixel(2, 2, Rgb([234, 51, 35]))
        .write_with_encoder(encoder)
        .unwrap();
    let [red, green, blue] = load(&bytes).unwrap().pixel(0, 0);
    assert!(
        red > 252 && green < 8 && blue < 8,
        "sRGB's red became {red} {green} {blue}"
    );
}

#[test]
fn a_turned_photo_is_set_upright() {
    let turned_clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder
        .set_exif_metadata(turned_clockwise.to_vec())
        .unwrap();
    gradient().write_with_encoder(encoder).unwrap();
    let frame = load(&bytes).unwrap();
    assert_eq!((frame.width(), frame.height()), (48, 64));
    assert_near(frame.pixel(37, 20), [60, 40, 100]);
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let mut bytes = encoded(&gradient(), ImageFormat::Jpeg);
    let header = bytes
        .windows(2)
        .position(|pair| pair == [0xff, 0xc0])
        .unwrap();
    bytes[header + 5..header + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    let error = load(&bytes).unwrap_err().to_string();
    assert!(
        error.contains("12288x12288") && error.contains("limit"),
        "{error}"
    );
}

#[test]
fn an_encoded_frame_loads_unchanged() {
    let frame = load(&encoded(&gradient(), ImageFormat::Png)).unwrap();
    assert_eq!(load(&encode_png(&frame).unwrap()).unwrap(), frame);
}
