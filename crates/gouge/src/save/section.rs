//! The inside of a section: little-endian values in one deflate stream.

use std::io::{BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::error::Error;

/// A section's name. One that starts with a capital is needed to make sense of the file.
pub(crate) type Tag = [u8; 4];

/// The compressor is slow when it is fed a few bytes at a time.
const BATCH: usize = 1 << 16;

/// A section being written.
pub(crate) struct Out {
    pending: Vec<u8>,
    encoder: DeflateEncoder<Vec<u8>>,
}

impl Out {
    pub(super) fn new() -> Out {
        Out { pending: Vec::new(), encoder: DeflateEncoder::new(Vec::new(), Compression::default()) }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(BATCH) {
            self.pending.extend_from_slice(part);
            if self.pending.len() >= BATCH {
                self.compress();
            }
        }
    }

    /// Seven bits to a byte, lowest first, with the top bit set on all but the last.
    pub fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.pending.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes(&[value as u8]);
    }

    fn compress(&mut self) {
        self.encoder.write_all(&self.pending).expect("writing to a vector cannot fail");
        self.pending.clear();
    }

    /// How many bytes were written, and what they came to.
    pub(super) fn finish(mut self) -> (u64, Vec<u8>) {
        self.compress();
        self.encoder.try_finish().expect("writing to a vector cannot fail");
        (self.encoder.total_in(), std::mem::take(self.encoder.get_mut()))
    }
}

/// A section being read. It inflates no more than is asked for.
pub(crate) struct In<'a> {
    format: &'static str,
    tag: Tag,
    left: u64,
    stream: BufReader<DeflateDecoder<&'a [u8]>>,
}

impl<'a> In<'a> {
    pub(super) fn new(format: &'static str, tag: Tag, inflated: u64, stored: &'a [u8]) -> In<'a> {
        In { format, tag, left: inflated, stream: BufReader::new(DeflateDecoder::new(stored)) }
    }

    /// The bytes still to come, by the section's own word. Check a count against it before allocating.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// An error that names this section.
    pub fn malformed(&self, reason: impl std::fmt::Display) -> Error {
        Error::malformed(self.format, format_args!("in section {}, {reason}", self.tag.escape_ascii()))
    }

    pub fn fill(&mut self, out: &mut [u8]) -> Result<(), Error> {
        self.left = self.left.checked_sub(out.len() as u64).ok_or_else(|| self.malformed("the data ends early"))?;
        self.stream.read_exact(out).map_err(|error| self.malformed(format_args!("inflating failed: {error}")))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub fn vec(&mut self, length: u64) -> Result<Vec<u8>, Error> {
        if length > self.left {
            return Err(self.malformed("the data ends early"));
        }
        let mut bytes = vec![0; length as usize];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub fn varint(&mut self) -> Result<u64, Error> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(self.malformed("a number is too long"))
    }

    /// Fails unless the whole section was read.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        match self.left == 0 && matches!(self.stream.read(&mut [0]), Ok(0)) {
            true => Ok(()),
            false => Err(self.malformed("there is more data than belongs there")),
        }
    }
}
