//! Which of the windows that macOS lists can have the focus.

use super::Window;

/// A browser's status bubble and tooltips are windows too. In points.
const TALLEST_BUBBLE: u32 = 60;
/// So are the untitled toolbars of a full-screen browser, which are far flatter than any dialog.
const FLATTEST_DIALOG: u32 = 7;

pub(super) fn takes_keys(window: &Window) -> bool {
    let (width, height) = (window.content.width, window.content.height);
    let is_toolbar = window.looks_like_dialog && width / FLATTEST_DIALOG > height;
    height > TALLEST_BUBBLE && !is_toolbar
}

#[cfg(test)]
mod tests {
    use pilot2048_core::Rect;

    use super::*;

    #[test]
    fn a_full_screen_browsers_toolbar_is_no_dialog() {
        let untitled = |(width, height)| Window {
            content: Rect::new(0, 0, width, height),
            looks_like_dialog: true,
            ..Window::default()
        };
        let sizes = [(1920, 81), (1440, 158), (300, 24), (448, 130), (260, 234)];
        let taking = sizes.map(|size| takes_keys(&untitled(size)));
        assert_eq!(taking, [false, false, false, true, true]);
    }
}
