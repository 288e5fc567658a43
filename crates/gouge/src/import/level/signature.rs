//! What a file's bytes say that it is. Every build knows these, to name the feature that it lacks.

pub(super) const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
pub(super) const LIERO_PIXELS: usize = 504 * 350;
pub(super) const LIERO_SIZED: &[u8] = b"OLLEVEL2";
pub(super) const LIERO_PALETTE: &[u8] = b"POWERLEVEL";
pub(super) const LIERO_COLOURS: &[u8] = b"MODERNLV";
pub(super) const LIEROX: &[u8] = b"LieroX Level\0";
pub(super) const LIEROX_CTF: &[u8] = b"LieroX CTF Level\0";

pub(super) enum Signature {
    Save,
    LieroX,
    Png,
    Liero,
    /// A plain Liero level has no mark but its length.
    LieroLength,
}

impl Signature {
    pub fn of(bytes: &[u8]) -> Option<Signature> {
        let starts = [
            (&b"\x89GOUGE"[..], Signature::Save),
            (LIEROX, Signature::LieroX),
            (LIEROX_CTF, Signature::LieroX),
            (PNG, Signature::Png),
            (LIERO_SIZED, Signature::Liero),
        ];
        if let Some((_, signature)) = starts.into_iter().find(|(start, _)| bytes.starts_with(start)) {
            return Some(signature);
        }
        let rest = unpadded(bytes.get(LIERO_PIXELS..).filter(|_| !bytes.starts_with(b"DDS |\0\0\0"))?);
        if rest.starts_with(LIERO_PALETTE) || rest.starts_with(LIERO_COLOURS) {
            return Some(Signature::Liero);
        }
        rest.is_empty().then_some(Signature::LieroLength)
    }
}

/// Without the line ending or end-of-file mark that DOS editors put after a Liero level's pixels.
pub(super) fn unpadded(rest: &[u8]) -> &[u8] {
    &rest[rest.iter().take(3).take_while(|byte| b"\r\n\x1a".contains(byte)).count()..]
}
