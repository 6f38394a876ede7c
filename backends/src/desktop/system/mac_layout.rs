//! Which key to press for a character on macOS.

/// The characters of an American keyboard, each at its key code.
const AMERICAN: &str = "asdfhgzxcv§bqweryt123465=97-80]ou[ip\rlj'k;\\,/nm.";

/// `look_up` searches the person's layout as enigo does: it gives 0, which is also the code of
/// the American A, for a character that the layout lacks.
pub(super) fn key_code(character: char, look_up: impl Fn(char) -> u16) -> Option<u16> {
    let is_latin = || ('a'..='z').any(|letter| look_up(letter) != 0);
    match look_up(character) {
        0 if character.is_ascii_alphabetic() && is_latin() => Some(0),
        0 if is_latin() => None,
        // Games take the key at the letter's usual place, on a Cyrillic layout too.
        0 => (0..)
            .zip(AMERICAN.chars())
            .find_map(|(code, known)| (known == character).then_some(code)),
        code => Some(code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_that_the_layout_lacks_is_not_the_a_key() {
        let layout = |keys: &'static str| {
            move |wanted| keys.chars().position(|key| key == wanted).unwrap_or(0) as u16
        };
        let (french, russian) = (layout("qsdfhgwxcv@baze"), layout("фыварпячсм>ийцук"));
        assert_eq!(
            ['q', 'a', 'ж'].map(|character| key_code(character, french)),
            [Some(0), Some(12), None]
        );
        assert_eq!(
            ['w', 'r', 'k', 'ы', 'é'].map(|character| key_code(character, russian)),
            [Some(13), Some(15), Some(40), Some(1), None]
        );
    }
}
