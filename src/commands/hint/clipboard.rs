//! `hint --clipboard`.

use anyhow::Result;
use pilot2048_core::Notation;

use super::Input;

#[cfg(feature = "desktop")]
pub fn read(notation: Notation) -> Result<Input<'static>> {
    use anyhow::{Context, anyhow};

    let mut clipboard = arboard::Clipboard::new()
        .map_err(|error| anyhow!("cannot be opened, which takes a display: {error}"))?;
    let text = clipboard.get_text().ok();
    // A spreadsheet offers its cells as a picture too, and a browser a picture's address as text.
    let has_board = |text: &String| {
        let mut entries = pilot2048_analysis::boards::read(text.as_bytes(), notation).flatten();
        entries.any(|entry| entry.board.is_ok())
    };
    if !text.as_ref().is_some_and(has_board) {
        if let Some(file) = clipboard.get().file_list().unwrap_or_default().first() {
            return super::open(file).with_context(|| file.display().to_string());
        }
        if let Ok(picture) = clipboard.get_image() {
            let pixels = picture.bytes.into_owned();
            let frame = pilot2048_core::Frame::from_rgba(
                picture.width as u32,
                picture.height as u32,
                pixels,
            )?;
            return Ok(Input::Picture(frame));
        }
    }
    let text = text.context("it holds neither text nor a picture")?;
    Ok(Input::Text(Box::new(std::io::Cursor::new(text))))
}

#[cfg(not(feature = "desktop"))]
pub fn read(_: Notation) -> Result<Input<'static>> {
    anyhow::bail!("this build lacks the feature `desktop`; pipe the clipboard to `hint -`")
}
