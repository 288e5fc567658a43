//! The valid spelling nearest to a wrong one.

use unicode_normalization::UnicodeNormalization;

/// How alike two words must be, from 0 to 1, for one to be offered for the other.
const ALIKE: f64 = 0.5;
/// In bytes. No file's name is longer, and comparing takes the product of the lengths.
const LONGEST: usize = 255;

/// The same for names that differ only in letter case, or in how their accents are encoded.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

pub fn nearest<'a>(wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = folded(wrong);
    let valid = valid.into_iter().filter(|word| word.len().max(wrong.len()) <= LONGEST);
    let scored = valid.map(|word| (strsim::normalized_damerau_levenshtein(&wrong, &folded(word)), word));
    scored.filter(|(score, _)| *score >= ALIKE).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}

/// Ends a message about a wrong word: with the nearest valid one or, if none is near, with all.
pub fn advice(wrong: &str, valid: &[&str]) -> String {
    match nearest(wrong, valid.iter().copied()) {
        Some(word) => format!("did you mean `{word}`?"),
        None => format!("use one of `{}`", valid.join("`, `")),
    }
}
