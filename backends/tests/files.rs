//! Folders of pictures.

use std::{fs, path::Path};

use pilot2048_backends::Files;
use pilot2048_core::{Position, ScreenSource};
use pilot2048_vision::{ClassicPainter, encode_png};

fn png() -> Vec<u8> {
    encode_png(&ClassicPainter::new(140).paint(&Position::default(), None)).unwrap()
}

#[test]
fn a_folder_names_unread_formats_and_leaves_out_text_and_annotations() {
    let folder = tempfile::tempdir().unwrap();
    let png = png();
    for (name, bytes) in [
        ("1.HEIC", &b"\0\0\0\x18ftypheic\0\0\0\0"[..]),
        ("2", b"\0\0\0\x1cftypavif\0\0\0\0"),
        ("3.qoi", b"qoif"),
        ("4.annotated.png", &png),
        ("5.txt", b"BMP files go in this folder"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut files = Files::open(&[folder.path().into()]).unwrap();
    for cause in ["HEIC pictures are not read", "AVIF pictures", "not a PNG"] {
        let error = files.capture(None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(files.capture(None).unwrap(), None);
}

#[test]
fn a_folder_is_read_in_natural_order_past_bad_files() {
    let folder = tempfile::tempdir().unwrap();
    let (root, png) = (folder.path(), png());
    assert!(Files::open(&[root.into()]).is_err());
    fs::create_dir(root.join("more")).unwrap();
    for name in ["10.png", "2.PNG", "more/no-extension"] {
        fs::write(root.join(name), &png).unwrap();
    }
    fs::write(root.join("3.jpg"), "").unwrap();
    fs::write(root.join("labels.tsv"), "file\texpect").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(root, root.join("more/loop")).unwrap();

    let mut files = Files::open(&[root.into(), root.join("missing.png")]).unwrap();
    for (name, is_good) in [
        ("2.PNG", true),
        ("3.jpg", false),
        ("10.png", true),
        ("no-extension", true),
        ("missing.png", false),
    ] {
        match files.capture(None) {
            Ok(frame) => assert!(is_good && frame.is_some(), "{name}"),
            Err(error) => assert!(!is_good && error.to_string().contains(name), "{error}"),
        }
        assert!(Path::new(&files.file_name().unwrap()).ends_with(name));
    }
    assert_eq!(files.capture(None).unwrap(), None);
}
