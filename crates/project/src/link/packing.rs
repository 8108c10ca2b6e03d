//! Format 2: PPMd that has read a primer first, behind a head with two lengths and a checksum.
//!
//! Links depend on every constant here, and on every byte of the primer. To change one, add a format.

use super::LinkError;
use crate::DOCUMENT_LIMIT;
use ppmd_rust::{Ppmd7Decoder, Ppmd7Encoder};
use std::io::{Read, Write};

const PRIMER: &[u8] = include_bytes!("primer.txt");
const ORDER: u32 = 12;
const MEMORY: u32 = 4 << 20;

/// The primer alone decides this many bytes of the stream, so a link leaves them out.
const COMMON: usize = 4096;

/// The packed length, the checksum of what follows it, and the unpacked length.
const HEAD: usize = 3 + 4 + 3;

pub fn pack(payload: &[u8]) -> Result<Vec<u8>, LinkError> {
    if payload.len() > DOCUMENT_LIMIT {
        return Err(LinkError::TooLarge);
    }
    let body = [&(payload.len() as u32).to_le_bytes()[..3], &stream(payload)[COMMON..]].concat();
    let (length, checksum) = ((body.len() - 3) as u32, adler2::adler32_slice(&body));
    Ok([&length.to_le_bytes()[..3], &checksum.to_le_bytes(), &body].concat())
}

/// The head tells all that can be wrong with a link that was once right, before any work is done.
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, LinkError> {
    let head = packed.get(..HEAD).ok_or(LinkError::CutShort)?;
    let body = packed.get(HEAD - 3..HEAD + number(&head[..3])).ok_or(LinkError::CutShort)?;
    if adler2::adler32_slice(body) as usize != number(&head[3..7]) {
        return Err(LinkError::Damaged);
    }
    let length = number(&body[..3]);
    if length > DOCUMENT_LIMIT {
        return Err(LinkError::TooLarge);
    }
    let whole = [&stream(&[])[..COMMON], &body[3..]].concat();
    let mut text = vec![0; PRIMER.len() + length];
    let mut decoder = Ppmd7Decoder::new(&whole[..], ORDER, MEMORY).map_err(|_| LinkError::Damaged)?;
    decoder.read_exact(&mut text).map_err(|_| LinkError::Damaged)?;
    Ok(text.split_off(PRIMER.len()))
}

fn stream(payload: &[u8]) -> Vec<u8> {
    let written = Ppmd7Encoder::new(Vec::new(), ORDER, MEMORY).ok().and_then(|mut encoder| {
        encoder.write_all(&[PRIMER, payload].concat()).and_then(|()| encoder.finish(false)).ok()
    });
    written.expect("the settings are valid, and writing to memory cannot fail")
}

fn number(little_endian: &[u8]) -> usize {
    little_endian.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The coder holds back each byte that a carry could still change.
    #[test]
    fn the_common_bytes_are_written_before_the_payload_is_read() {
        let mut encoder = Ppmd7Encoder::new(Vec::new(), ORDER, MEMORY).unwrap();
        encoder.write_all(PRIMER).unwrap();
        assert_eq!(encoder.get_ref().len(), COMMON);
    }

    #[test]
    fn a_head_that_promises_too_much_is_refused() {
        let promising = |length: usize| {
            let body = [&length.to_le_bytes()[..3], &[7; 40]].concat();
            unpack(&[&[40, 0, 0], &adler2::adler32_slice(&body).to_le_bytes()[..], &body].concat())
        };
        assert_eq!(promising(DOCUMENT_LIMIT + 1), Err(LinkError::TooLarge));
        assert_eq!(promising(DOCUMENT_LIMIT), Err(LinkError::Damaged));
    }
}
