//! A scene's text, and the line in it that an error is about.

use std::fmt;

use anyhow::{Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde_path_to_error::{Path, Segment};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::spelling::nearest;
use super::values::{Mistake, Value};

/// Each of `=`, `.`, `[` and `{` can open a table, which takes a kilobyte.
const MAX_SIGNS: usize = 1_000_000;
/// How many characters of a line are shown.
const SHOWN: usize = 160;

/// As an error's context, the table that it arose in. The key is the first of that table's which the
/// error names in backticks.
#[derive(Clone, Debug)]
pub struct Table {
    path: Vec<String>,
    index: Option<usize>,
}

impl Table {
    pub fn named(name: &str) -> Table {
        Table { path: vec![name.into()], index: None }
    }

    pub fn child(mut self, name: &str) -> Table {
        self.path.push(name.into());
        self
    }

    /// One of a list of tables, counted from 0.
    pub fn nth(self, index: usize) -> Table {
        Table { index: Some(index), ..self }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.index {
            Some(index) => write!(f, "{} {}", self.path.join("."), index + 1),
            None => write!(f, "[{}]", self.path.join(".")),
        }
    }
}

pub struct Source<'a> {
    text: &'a Text,
    root: Spanned<DeValue<'a>>,
}

/// The two have the same lines. Offsets are into `escaped`.
pub struct Text {
    written: String,
    escaped: String,
}

impl Source<'_> {
    pub fn has(&self, table: &str) -> bool {
        self.root.get_ref().get(table).is_some()
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_path_to_error::deserialize(Value(&self.root)).map_err(|error| self.explain(error.path(), error.inner()))
    }

    /// Follows a mistake's path, for the line of its value and the dotted name of its key.
    fn explain(&self, path: &Path, mistake: &Mistake) -> Error {
        let (mut value, mut keys) = (&self.root, Vec::new());
        for segment in path {
            let inner = match segment {
                Segment::Seq { index } => value.get_ref().get(*index),
                Segment::Map { key } => {
                    keys.push(key.escape_debug().to_string());
                    value.get_ref().get(key.as_str())
                }
                _ => None,
            };
            value = inner.unwrap_or(value);
        }
        let subject = if keys.is_empty() { "the scene".into() } else { format!("`{}`", keys.join(".")) };
        self.text.show(value.span().start, &format_args!("{subject} {mistake}"))
    }

    /// Points to the table that was meant to be one of `wanted`, if there is one.
    pub fn lacks(&self, wanted: &[&str], error: Error) -> Error {
        let mut keys = self.root.get_ref().as_table().into_iter().flat_map(|table| table.keys());
        match keys.find_map(|key| Some((key, nearest(key.get_ref(), wanted.iter().copied())?))) {
            Some((key, word)) => self.text.show(key.span().start, &format_args!("{error}; did you mean `{word}`?")),
            None => error,
        }
    }

    pub fn locate(&self, error: Error) -> Error {
        let (message, context) = (format!("{error:#}"), error.downcast_ref::<Table>());
        let table = context.map_or(Some(&self.root), |Table { path, index }| {
            let named = path.iter().try_fold(&self.root, |table, name| table.get_ref().get(name.as_str()))?;
            index.map_or(Some(named), |index| named.get_ref().get(index))
        });
        let Some(table) = table else { return error };
        let key = message.split('`').skip(1).step_by(2).find_map(|word| table.get_ref().get(word));
        match key.or(context.and(Some(table))) {
            Some(value) => self.text.show(value.span().start, &message),
            None => error,
        }
    }
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Result<Text> {
        let written = encoding_rs::UTF_8.decode(bytes).0.into_owned();
        Ok(Text { escaped: escape_separators(&written)?, written })
    }

    pub fn parse(&self) -> Result<Source<'_>> {
        let table = DeTable::parse(&self.escaped).map_err(|error| self.syntax(&error))?;
        Ok(Source { text: self, root: Spanned::new(0..0, DeValue::Table(table.into_inner())) })
    }

    /// The number, from 1, of the line at an offset, and that line as it was written.
    fn line(&self, offset: usize) -> (usize, &str) {
        let before = self.escaped.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        (before + 1, self.written.lines().nth(before).unwrap_or_default())
    }

    fn show(&self, offset: usize, message: &dyn fmt::Display) -> Error {
        let (number, line) = self.line(offset);
        let shown: String = line.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
        anyhow!("line {number}: {message}\n{number:>5} | {shown}")
    }

    fn syntax(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let advice = match self.line(offset).1 {
            line if line.contains('\0') => "; a scene is text, saved as UTF-8",
            line if line.contains("\\\"") => "; a backslash hides the closing quote, so leave it out",
            line if line.contains(['“', '”', '‘', '’']) => "; quotes must be straight, as \" and ' are",
            line if line.contains('\u{a0}') => "; the line has a no-break space, where a plain one is needed",
            _ => "",
        };
        self.show(offset, &format_args!("{}{advice}", error.message()))
    }
}

/// Doubles the backslashes of each string in which they separate folders, as in `"levels\new.png"`.
fn escape_separators(text: &str) -> Result<String> {
    let (mut escaped, mut signs) = (String::with_capacity(text.len()), 0);
    for token in toml_parser::Source::new(text).lex() {
        let written = &text[token.span().start()..token.span().end()];
        match token.kind() {
            TokenKind::BasicString if has_separator(written) => escaped += &written.replace('\\', "\\\\"),
            kind => {
                use TokenKind::{Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
                signs += usize::from(matches!(kind, Dot | Equals | LeftCurlyBracket | LeftSquareBracket));
                escaped += written;
            }
        }
        ensure!(signs <= MAX_SIGNS, "too large: the limit is {MAX_SIGNS} keys, lists and fractions together");
    }
    Ok(escaped)
}

/// No name has a control character, so the only escapes that can be meant are `\\`, `\"` and Unicode's.
fn has_separator(mut string: &str) -> bool {
    let digits = |rest: &[u8], count| rest.get(..count).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit));
    while let Some((_, after)) = string.split_once('\\') {
        match after.as_bytes() {
            [b'\\' | b'"', ..] => {}
            [b'u', rest @ ..] if digits(rest, 4) => {}
            [b'U', rest @ ..] if digits(rest, 8) => {}
            _ => return true,
        }
        string = &after[1..];
    }
    false
}
