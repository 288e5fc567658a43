//! The file around the sections: a header, a directory and a checksum. `docs/save-format.md` has the layout.
//!
//! A file is checked from the outside in: its length, its checksum, its version, its header, and where its sections
//! lie. None of that inflates anything, so a damaged or oversized file is refused before it costs time or memory.

mod header;

use std::io::Read;
use std::ops::Range;

pub(crate) use header::{Form, Header, take};
use xxhash_rust::xxh3::xxh3_64;

use super::kind::TerrainKind;
use super::section::{In, Out, Tag};
use crate::error::{Error, within};
use crate::limits::MAX_DEFLATE_RATIO;

pub(super) const MAGIC: &[u8; 8] = b"\x89GOUGE\r\n";
pub(super) const VERSION: u32 = 1;
/// The magic, the version and the file's length. Every version starts so, and ends with the checksum.
const ENVELOPE: usize = 20;
const VERSION_AT: usize = MAGIC.len();
const LENGTH_AT: usize = VERSION_AT + size_of::<u32>();
const CHECKSUM: usize = 8;

/// A file may take 1 GiB, and its sections 1.5 GiB once they are inflated.
pub(super) const MAX_BYTES: u64 = 1 << 30;
const MAX_INFLATED: u64 = 1536 << 20;
const MAX_SECTIONS: u64 = 256;

/// Fails if a file cannot hold sections of so many bytes. Writers ask first, since compressing takes minutes.
pub(super) fn check_inflated(bytes: u64) -> Result<(), Error> {
    within("inflated bytes", bytes, MAX_INFLATED)
}

/// A file being made.
pub(crate) struct Writer {
    bytes: Vec<u8>,
    form: Form,
}

impl Writer {
    pub fn new(header: &Header) -> Result<Writer, Error> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        // The length is filled in by `seal`.
        bytes.resize(ENVELOPE, 0);
        header.write(&mut bytes)?;
        Ok(Writer { bytes, form: header.form })
    }

    /// Adds a section. One to which nothing is written is left out.
    pub fn section<T>(&mut self, tag: Tag, write: impl FnOnce(&mut Out) -> T) -> T {
        let mut out = Out::new();
        let result = write(&mut out);
        let (inflated, stored) = out.finish();
        if inflated > 0 {
            self.bytes.extend(tag);
            self.bytes.extend([inflated, stored.len() as u64].map(u64::to_le_bytes).as_flattened());
            self.bytes.extend(stored);
        }
        result
    }

    /// Fills in the length, and adds the checksum of all that comes before it.
    fn seal(mut self) -> Vec<u8> {
        let length = (self.bytes.len() + CHECKSUM) as u64;
        self.bytes[LENGTH_AT..ENVELOPE].copy_from_slice(&length.to_le_bytes());
        self.bytes.extend(xxh3_64(&self.bytes).to_le_bytes());
        self.bytes
    }

    /// It fails, rather than make a file that is too large to be read again.
    pub fn finish(self) -> Result<Container, Error> {
        let format = if self.form == Form::Delta { "delta" } else { "save" };
        Container::parse(self.seal(), format)
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Entry {
    tag: Tag,
    /// The length that it claims to inflate to.
    inflated: u64,
    /// Where its deflate stream lies in the file.
    stored: Range<usize>,
}

/// A file whose checksum, header and directory are sound. Its sections may still hold anything.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Container {
    pub header: Header,
    pub(super) bytes: Vec<u8>,
    /// "save" or "delta", for messages.
    format: &'static str,
    sections: Vec<Entry>,
}

/// The length that a file claims, from its first bytes.
fn claimed_length(start: &[u8], format: &'static str) -> Result<u64, Error> {
    // Only the bytes that are there are compared, so that a file cut within the magic is called cut.
    if !start.iter().zip(MAGIC).all(|(found, due)| found == due) {
        return Err(Error::malformed(format, "it does not start as Gouge's files do"));
    }
    let length = start.get(LENGTH_AT..).and_then(<[u8]>::first_chunk).map(|bytes| u64::from_le_bytes(*bytes));
    let length = length.ok_or_else(|| Error::malformed(format, format_args!("it is cut at {} bytes", start.len())))?;
    within("bytes in its header's length", length, MAX_BYTES).map(|()| length)
}

/// Checks a file's length, checksum and version, and gives all of it but the checksum.
fn open_envelope<'a>(bytes: &'a [u8], format: &'static str) -> Result<&'a [u8], Error> {
    let length = claimed_length(bytes, format)?;
    if (bytes.len() as u64) < length {
        return Err(Error::malformed(format, format_args!("it is cut at {} of its {length} bytes", bytes.len())));
    }
    let body = match bytes.split_last_chunk::<CHECKSUM>() {
        Some((body, sum)) if body.len() >= ENVELOPE && xxh3_64(body) == u64::from_le_bytes(*sum) => body,
        _ => return Err(Error::malformed(format, "it is damaged: the checksum is wrong")),
    };
    // The version comes after the checksum, so that damage to it is not taken for a newer file.
    let version = take(&mut &body[VERSION_AT..]).map_or(0, u32::from_le_bytes);
    if version != VERSION {
        return Err(Error::Unsupported(format!(
            "this {format} has format version {version}, and this Gouge reads version {VERSION}: use a newer Gouge"
        )));
    }
    Ok(body)
}

/// Steps over the sections that fill `rest`, which ends at the offset `end` in the file.
fn parse_directory(mut rest: &[u8], end: usize, format: &'static str) -> Result<Vec<Entry>, Error> {
    let malformed = |reason: &str| Error::malformed(format, reason);
    let mut sections = Vec::<Entry>::new();
    let mut inflated = 0u64;
    while !rest.is_empty() {
        let entry = parse_entry(&mut rest, end).ok_or_else(|| malformed("a section runs past its end"))?;
        inflated = inflated.saturating_add(entry.inflated);
        check_inflated(inflated)?;
        within("sections", sections.len() as u64 + 1, MAX_SECTIONS)?;
        // Readers allocate on a section's word, so a few bytes must not be able to claim a gigabyte.
        if entry.inflated > entry.stored.len() as u64 * MAX_DEFLATE_RATIO {
            return Err(malformed("a section claims more than it can hold"));
        }
        if sections.iter().any(|known| known.tag == entry.tag) {
            return Err(malformed(&format!("section {} comes twice", entry.tag.escape_ascii())));
        }
        sections.push(entry);
    }
    Ok(sections)
}

/// Reads one section's place. `end` is the offset in the file at which `rest` ends.
fn parse_entry(rest: &mut &[u8], end: usize) -> Option<Entry> {
    let tag = take(rest)?;
    let [inflated, stored] = [take(rest)?, take(rest)?].map(u64::from_le_bytes);
    let start = end - rest.len();
    rest.split_off(..usize::try_from(stored).ok()?)?;
    Some(Entry { tag, inflated, stored: start..end - rest.len() })
}

impl Container {
    /// Reads one file, and not a byte past its end.
    pub(super) fn read(mut reader: impl Read, format: &'static str) -> Result<Container, Error> {
        let mut bytes = Vec::new();
        reader.by_ref().take(ENVELOPE as u64).read_to_end(&mut bytes)?;
        let length = claimed_length(&bytes, format)?;
        reader.take(length.saturating_sub(ENVELOPE as u64)).read_to_end(&mut bytes)?;
        Container::parse(bytes, format)
    }

    /// Reads a file that has nothing after it.
    pub(super) fn read_all(mut reader: impl Read, format: &'static str) -> Result<Container, Error> {
        let container = Container::read(&mut reader, format)?;
        match reader.take(1).read_to_end(&mut Vec::new())? {
            0 => Ok(container),
            _ => Err(container.malformed("other bytes follow its end")),
        }
    }

    fn parse(bytes: Vec<u8>, format: &'static str) -> Result<Container, Error> {
        let body = open_envelope(&bytes, format)?;
        let mut rest = &body[ENVELOPE..];
        let header = Header::parse(&mut rest).ok_or_else(|| Error::malformed(format, "its header makes no sense"))?;
        let is_delta = header.form == Form::Delta;
        if is_delta != (format == "delta") {
            return Err(Error::malformed(format, if is_delta { "it is a delta" } else { "it is a save" }));
        }
        let sections = parse_directory(rest, body.len(), format)?;
        Ok(Container { header, bytes, format, sections })
    }

    pub fn malformed(&self, reason: impl ToString) -> Error {
        Error::malformed(self.format, reason)
    }

    /// Fails unless what was read from it has the hash in its header.
    pub fn check_hash(&self, found: u64) -> Result<(), Error> {
        match self.header.hash {
            due if due == found => Ok(()),
            due => Err(self.malformed(format_args!("its content has the hash {found:016x}, not {due:016x}"))),
        }
    }

    /// Fails if it holds the other kind of terrain, or a needed section that is not among `known`.
    pub fn expect(&self, kind: TerrainKind, known: &[Tag]) -> Result<(), Error> {
        let format = self.format;
        if self.header.kind != kind {
            return Err(Error::Unsupported(format!("this {format} holds {}, not {kind}", self.header.kind)));
        }
        let is_needed = |tag: Tag| !tag[0].is_ascii_lowercase();
        match self.sections.iter().find(|entry| is_needed(entry.tag) && !known.contains(&entry.tag)) {
            None => Ok(()),
            Some(entry) => Err(Error::Unsupported(format!(
                "this {format} has a section {} that this Gouge does not know: use a newer Gouge",
                entry.tag.escape_ascii()
            ))),
        }
    }

    /// Has `read` read the whole of a section, or gives `None` if there is none with that tag.
    pub fn section<T>(&self, tag: Tag, read: impl FnOnce(&mut In) -> Result<T, Error>) -> Result<Option<T>, Error> {
        let Some(entry) = self.sections.iter().find(|entry| entry.tag == tag) else { return Ok(None) };
        let mut input = In::new(self.format, tag, entry.inflated, &self.bytes[entry.stored.clone()]);
        let value = read(&mut input)?;
        input.finish().map(|()| Some(value))
    }
}

fn either(bytes: &[u8]) -> Result<Container, Error> {
    Container::read_all(bytes, "save").or_else(|_| Container::read_all(bytes, "delta"))
}

/// Each section of a save or delta, inflated, for tests and fuzzers that alter them.
pub fn inflate_sections(bytes: &[u8]) -> Result<Vec<(Tag, Vec<u8>)>, Error> {
    let container = either(bytes)?;
    let inflate = |tag| Ok((tag, container.section(tag, |input| input.vec(input.left()))?.unwrap_or_default()));
    container.sections.iter().map(|entry| inflate(entry.tag)).collect()
}

/// The same save or delta with other sections, and a right checksum.
pub fn reseal(bytes: &[u8], sections: &[(Tag, Vec<u8>)]) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::new(&either(bytes)?.header)?;
    for (tag, data) in sections {
        writer.section(*tag, |out| out.bytes(data));
    }
    Ok(writer.seal())
}
