//! Any link opens or is refused, and what opens can be written as a file and read again.
#![no_main]

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use tableread_project::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Document::Project(project)) = Document::from_link(&fragment(bytes)) {
        let file = project.to_file().unwrap();
        assert_eq!(Document::from_file("a.json", file.into()), Ok(Document::Project(project)));
    }
});

/// A checksum would stop nearly every input, so those that start with `{` or `!` are given a right one.
fn fragment(bytes: &[u8]) -> String {
    match bytes {
        [b'{', ..] => format!("v1={}", BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0))),
        [b'!', length, stream @ ..] => {
            let body = [&[*length, 0, 0], stream].concat();
            let (length, checksum) = (stream.len().to_le_bytes(), adler2::adler32_slice(&body).to_le_bytes());
            format!("v2={}", BASE64.encode([&length[..3], &checksum, &body].concat()))
        }
        _ => String::from_utf8_lossy(bytes).into(),
    }
}
