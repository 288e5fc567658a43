//! The settings in a Gusanos level's `config.cfg`, as people type them.

/// Whether the last `double_res` that is not in a comment is on. Letter case and quotes do not count.
pub(super) fn is_double_res(config: &[u8]) -> bool {
    // Dropping zeros turns the ASCII of UTF-16, in either byte order, into plain ASCII.
    let text = Vec::from_iter(config.iter().filter(|&&byte| byte != 0).map(u8::to_ascii_lowercase));
    let (mut double, mut previous) = (false, &[][..]);
    for word in words(&text) {
        if previous == b"double_res" {
            let number = str::from_utf8(word).ok().and_then(|word| word.parse::<f32>().ok());
            double = matches!(word, b"true" | b"yes" | b"on") || number.is_some_and(|number| number != 0.0);
        }
        previous = word;
    }
    double
}

/// Names, numbers and the insides of quotes. Comments and signs such as `=` are left out.
fn words(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    let ends_line = |byte: &u8| b"\r\n".contains(byte);
    std::iter::from_fn(move || {
        loop {
            match rest {
                [] => return None,
                [b'#', ..] | [b'/', b'/', ..] => _ = take_until(&mut rest, ends_line),
                [b'/', b'*', after @ ..] => {
                    rest = after.windows(2).position(|pair| pair == b"*/").map_or(&[], |at| &after[at + 2..]);
                }
                [quote @ (b'"' | b'\''), after @ ..] => {
                    rest = after;
                    let quoted = take_until(&mut rest, |byte| byte == quote || ends_line(byte));
                    rest.split_off_first();
                    return Some(quoted.trim_ascii());
                }
                [first, ..] if in_word(first) => return Some(take_until(&mut rest, |byte| !in_word(byte))),
                [_, after @ ..] => rest = after,
            }
        }
    })
}

/// Takes the bytes before the first that `ends` them, or all.
fn take_until<'a>(rest: &mut &'a [u8], ends: impl Fn(&u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().position(ends).unwrap_or(rest.len()));
    taken
}
