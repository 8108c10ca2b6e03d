//! YAML that nests up to the limit needs more stack than WebAssembly's default.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size=4194304");
    }
}
