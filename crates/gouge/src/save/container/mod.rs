//! The file around the sections: a header, a directory and a checksum. `docs/save-format.md` has the layout.

use std::io::Read;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::TerrainKind;
use super::section::{In, Out, Tag};
use crate::error::{Error, level_called, require, within};

pub(super) const MAGIC: &[u8; 8] = b"\x89GOUGE\r\n";
pub(super) const VERSION: u32 = 1;
/// The magic, the version and the file's length. Every version starts so, and ends with the checksum.
const ENVELOPE: usize = 20;
const CHECKSUM: usize = 8;

const MAX_BYTES: u64 = 1 << 30;
const MAX_INFLATED: u64 = 3 << 29;
const MAX_SECTIONS: u64 = 256;
/// No deflate stream inflates by more than this.
const MAX_RATIO: u64 = 1032;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A save that needs nothing else.
    Whole,
    /// A save that needs its level.
    Difference,
    Delta,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub kind: TerrainKind,
    pub form: Form,
    /// In pixels or texels.
    pub size: [u32; 2],
    /// The hash of the terrain that it was made from, or 0 in a delta that does not give one.
    pub hash: u64,
    /// The hash of the level that it needs, or 0 if it needs none.
    pub level_hash: u64,
    /// The level's name.
    pub name: String,
}

impl Header {
    /// The error for being applied to another level. `reason` is given unless their sizes tell them apart.
    pub fn wrong_level(&self, found: &str, found_size: [u32; 2], found_hash: u64, reason: &str) -> Error {
        let reason = match self.size == found_size {
            true => reason.to_owned(),
            false => format!("that one is {}, and this is {}", self.measure(self.size), self.measure(found_size)),
        };
        let (needed, needed_hash) = (self.name.clone(), self.level_hash);
        Error::WrongLevel { needed, needed_hash, found: found.into(), found_hash, reason }
    }

    /// The error for a difference that is read without its level.
    pub fn needs_level(&self) -> Error {
        let (level, size, hash) = (level_called(&self.name), self.measure(self.size), self.level_hash);
        Error::Unsupported(format!(
            "this save is a difference from {level} of {size} ({hash:016x}): load that level, and resume the save on it"
        ))
    }

    fn measure(&self, [across, down]: [u32; 2]) -> String {
        format!("{across}x{down} {}", if self.kind == TerrainKind::Pixel { "pixels" } else { "texels" })
    }
}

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
        let name = header.name.as_bytes();
        require(name.len() <= u16::MAX.into(), "the name's length", name.len(), "at most 65535 bytes")?;
        let fields: [&[u8]; 9] = [
            MAGIC,
            &VERSION.to_le_bytes(),
            &[0; 8],
            &[header.kind as u8, header.form as u8],
            &[header.size[0].to_le_bytes(), header.size[1].to_le_bytes()].concat(),
            &header.hash.to_le_bytes(),
            &header.level_hash.to_le_bytes(),
            &(name.len() as u16).to_le_bytes(),
            name,
        ];
        Ok(Writer { bytes: fields.concat(), form: header.form })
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

    fn seal(mut self) -> Vec<u8> {
        let length = (self.bytes.len() + CHECKSUM) as u64;
        self.bytes[ENVELOPE - 8..ENVELOPE].copy_from_slice(&length.to_le_bytes());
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
    inflated: u64,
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
    if !start.iter().zip(MAGIC).all(|(found, due)| found == due) {
        return Err(Error::malformed(format, "it does not start as Gouge's files do"));
    }
    let length = start.get(ENVELOPE - 8..).and_then(<[u8]>::first_chunk).map(|bytes| u64::from_le_bytes(*bytes));
    let length = length.ok_or_else(|| Error::malformed(format, format_args!("it is cut at {} bytes", start.len())))?;
    within("bytes in its header's length", length, MAX_BYTES).map(|()| length)
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn parse_header(rest: &mut &[u8]) -> Option<Header> {
    let [kind, form] = take(rest)?.map(usize::from);
    let kind = *[TerrainKind::Pixel, TerrainKind::Ground].get(kind)?;
    let form = *[Form::Whole, Form::Difference, Form::Delta].get(form)?;
    let size = [take(rest)?, take(rest)?].map(u32::from_le_bytes);
    let [hash, level_hash] = [take(rest)?, take(rest)?].map(u64::from_le_bytes);
    let length = u16::from_le_bytes(take(rest)?);
    let name = str::from_utf8(rest.split_off(..length.into())?).ok()?.to_owned();
    Some(Header { kind, form, size, hash, level_hash, name })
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
        let malformed = |reason: &str| Error::malformed(format, reason);
        let length = claimed_length(&bytes, format)?;
        if (bytes.len() as u64) < length {
            return Err(malformed(&format!("it is cut at {} of its {length} bytes", bytes.len())));
        }
        let sound = |&(body, sum): &(&[u8], &[u8; CHECKSUM])| xxh3_64(body) == u64::from_le_bytes(*sum);
        let body = bytes.split_last_chunk().filter(sound).map(|(body, _)| body).filter(|body| body.len() >= ENVELOPE);
        let body = body.ok_or_else(|| malformed("it is damaged: the checksum is wrong"))?;
        let version = take(&mut &body[MAGIC.len()..]).map_or(0, u32::from_le_bytes);
        if version != VERSION {
            return Err(Error::Unsupported(format!(
                "this {format} has format version {version}, and this Gouge reads version {VERSION}: use a newer Gouge"
            )));
        }
        let mut rest = &body[ENVELOPE..];
        let header = parse_header(&mut rest).ok_or_else(|| malformed("its header makes no sense"))?;
        if (header.form == Form::Delta) != (format == "delta") {
            return Err(malformed(if header.form == Form::Delta { "it is a delta" } else { "it is a save" }));
        }
        let (mut sections, mut total) = (Vec::<Entry>::new(), 0u64);
        while !rest.is_empty() {
            let entry = parse_entry(&mut rest, body.len()).ok_or_else(|| malformed("a section runs past its end"))?;
            total = total.saturating_add(entry.inflated);
            check_inflated(total)?;
            within("sections", sections.len() as u64 + 1, MAX_SECTIONS)?;
            if entry.inflated > entry.stored.len() as u64 * MAX_RATIO {
                return Err(malformed("a section claims more than it can hold"));
            }
            if sections.iter().any(|known| known.tag == entry.tag) {
                return Err(malformed(&format!("section {} comes twice", entry.tag.escape_ascii())));
            }
            sections.push(entry);
        }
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
        match self.sections.iter().find(|entry| !entry.tag[0].is_ascii_lowercase() && !known.contains(&entry.tag)) {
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
    sections.iter().for_each(|(tag, data)| writer.section(*tag, |out| out.bytes(data)));
    Ok(writer.seal())
}
