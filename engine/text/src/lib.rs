//! Decodes files into text, and finds the tokens and constants in sources. This crate is internal
//! to the engine and its adapters.
//!
//! A file's encoding is chosen as in a web browser. A byte-order mark or a declaration in the file
//! decides, and otherwise the crate `chardetng` guesses.

#![allow(clippy::must_use_candidate, reason = "the crate is internal")]

pub mod compiled;
pub mod constants;
mod edits;
pub mod outline;
pub mod tokens;

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The country domain that the encoding detector gets as a hint. Without a Western European hint,
/// the detector mistakes short Latin-1 texts for a Baltic or Central European encoding.
const HINT: &[u8] = b"fr";
/// How many bytes the encoding detector examines, counted from a file's first non-ASCII byte. The
/// detector is too slow to read the whole of a huge file.
const SAMPLE: usize = 1 << 16;

/// Decodes a whole file. Any byte-order mark is removed, and every line ending becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Wraps a stream so that it yields UTF-8, without a byte-order mark. The encoding is guessed from
/// the stream's first buffered block.
///
/// # Errors
///
/// If the first block cannot be read.
pub fn decoder(mut bytes: impl BufRead) -> io::Result<impl Read> {
    let encoding = guess(bytes.fill_buf()?, false);
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
}

/// Guesses the encoding of a whole file. This is for callers that decode the file's parts
/// separately, since one part alone may be too short to guess from.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    guess(bytes, true)
}

/// Whether a file that begins with these bytes is UTF-8, so that UTF-8 can be appended to it.
pub fn is_utf8(start: &[u8]) -> bool {
    guess(start, false) == UTF_8
}

/// Guesses the encoding of `bytes`. Unless `is_whole`, the bytes are only the start of a file, and
/// may end in the middle of a character.
fn guess(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    let length = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..length], is_whole && length == bytes.len());
    let guessed = detector.guess(Some(HINT), Utf8Detection::Allow);
    // Valid UTF-8 overrides a `# coding:` line, because an editor that converts a file to UTF-8
    // leaves that line unchanged.
    coding_line(bytes).filter(|_| guessed != UTF_8).unwrap_or(guessed)
}

/// The encoding that a comment such as `# coding: koi8-r` declares (Python's PEP 263), unless the
/// declared encoding is a form of Unicode.
fn coding_line(bytes: &[u8]) -> Option<&'static Encoding> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2);
    let mut comments = lines.filter(|it| it.starts_with(b"#")).map(String::from_utf8_lossy);
    let stated = comments.find_map(|comment| {
        let value = comment.split_once("coding")?.1.strip_prefix([':', '='])?;
        Encoding::for_label(value.split_whitespace().next()?.as_bytes())
    });
    stated.filter(|it| it.output_encoding() != UTF_8)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};

    use super::*;

    fn streamed(bytes: &[u8], block: usize) -> String {
        let text = decoder(io::BufReader::with_capacity(block, bytes)).unwrap();
        io::BufReader::new(text).lines().map(Result::unwrap).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 5] = [
            "a é\nb".into(),
            "\u{feff}a é\r\nb".into(),
            b"a \xe9\rb".into(),
            utf16("\u{feff}a é\r\nb", u16::to_le_bytes),
            utf16("\u{feff}a é\nb", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), "a é\nb", "{bytes:?}");
        }
    }

    #[test]
    fn a_roster_is_read_in_the_encoding_of_its_country() {
        for (encoding, roster) in [
            (SHIFT_JIS, "Student,ID\n山田 太郎,1\n佐藤 花子,2\n鈴木 一郎,3\n"),
            (GBK, "Student,ID\n王伟,1\n李娜,2\n张敏,3\n"),
            (WINDOWS_1252, "Student,ID\nBjörn Åkesson,1\nZoë Muñoz,2\n"),
            (WINDOWS_1252, "ID,Student\n1,José"),
        ] {
            assert_eq!(decode(&encoding.encode(roster).0), roster);
        }
    }

    #[test]
    fn a_coding_line_settles_a_text_that_is_too_short_to_guess_from() {
        assert_eq!(decode(b"#!python\n# -*- coding: koi8-r -*-\n\xc1").chars().last(), Some('а'));
        assert_eq!(decode("# coding=gbk\n王".as_bytes()), "# coding=gbk\n王");
        assert_eq!(decode(b"# coding: utf-8\ncaf\xe9"), "# coding: utf-8\ncafé");
    }

    #[test]
    fn a_character_may_straddle_the_first_block_or_the_end_of_the_sample() {
        assert_eq!(streamed("José".as_bytes(), 4), "José");
        let long = "語".repeat(SAMPLE);
        assert_eq!(decode(long.as_bytes()), long);
    }

    #[test]
    fn a_journal_that_was_torn_within_a_character_is_still_utf_8() {
        let torn = "Zoë\nZoë".as_bytes().split_last().unwrap().1;
        assert!(is_utf8(torn));
        assert_eq!(streamed(torn, 100), "Zoë\nZo\u{fffd}");
        assert!(!is_utf8(b"Zo\xeb\n") && !is_utf8(b"\xff\xfeZ\0"));
    }
}
