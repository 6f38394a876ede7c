//! What programs print around a board's numbers.

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Whether `line` is the top, the bottom or a divider of a box.
pub fn is_rule(line: &str) -> bool {
    let is_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let has_stroke = ["---", "===", "─", "━", "═"]
        .iter()
        .any(|stroke| line.contains(stroke));
    has_stroke
        && line
            .chars()
            .all(|c| "-=+|: \t".contains(c) || is_drawing(c))
}

/// The four cells of a line of a box, blank where there is no tile.
pub fn boxed_cells(line: &str) -> Option<[&str; 4]> {
    // macroxue's program marks the new tile as `> 2 <`.
    let is_padding = |c: char| c.is_whitespace() || c == '>' || c == '<';
    let cells: Vec<&str> = line
        .split(BARS)
        .map(|cell| cell.trim_matches(is_padding))
        .collect();
    let ([a, b, c, d] | ["", a, b, c, d, ""]) = cells[..] else {
        return None;
    };
    // Otherwise the bars divide the rows of a whole board.
    let is_one_word = |cell: &&str| !cell.contains([' ', '\t', ',', ';']);
    Some([a, b, c, d]).filter(|cells| cells.iter().all(is_one_word))
}

/// `text` without the names that Python prints, as in `array(…, dtype=int32)` or `np.int64(2)`.
pub fn without_calls(text: &str) -> String {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let mut bare = String::with_capacity(text.len());
    let mut pieces = text.split_inclusive(['(', ')', '=']);
    while let Some(piece) = pieces.next() {
        let start = piece.strip_suffix(['(', '=']).unwrap_or(piece);
        let before_name = start.trim_end_matches(is_in_name);
        let has_name = start[before_name.len()..].starts_with(|c: char| c.is_ascii_alphabetic());
        if has_name && piece.ends_with('(') {
            bare.extend([before_name, "("]);
        } else if has_name && piece.ends_with('=') && before_name.trim_end().ends_with(',') {
            // Keyword arguments run to the end of the call.
            bare.extend([before_name, ")"]);
            pieces.find(|piece| piece.ends_with(')'));
        } else {
            bare.push_str(piece);
        }
    }
    bare
}
