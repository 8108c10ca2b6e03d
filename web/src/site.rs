//! What `web/browser` does for the page: its other files, the user's files, and the page around an embed.

use js_sys::{Promise, Uint8Array};
use tableread_interop::{ZIP_LIMIT, is_wanted};
use tableread_project::DOCUMENT_LIMIT;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::Callback;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = fetchAsset)]
    fn fetch_asset(name: &str) -> Promise;

    #[wasm_bindgen(js_name = assetAddress)]
    pub fn asset_address(name: &str) -> String;

    #[wasm_bindgen(js_name = watchFiles)]
    fn watch(limit: usize, receive: JsValue, zip_limit: usize, is_wanted: JsValue, receive_folder: JsValue);

    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(is_folder: bool);

    pub fn download(name: &str, text: &str);

    #[wasm_bindgen(js_name = download)]
    pub fn download_bytes(name: &str, bytes: &[u8]);

    /// Says on the button whether it worked.
    pub fn copy(button: &JsValue, text: &str);

    #[wasm_bindgen(js_name = askHost)]
    fn ask_host(limit: usize, receive: JsValue) -> Promise;

    /// Unlike the browser's own, it never scrolls the page around an embed.
    #[wasm_bindgen(js_name = scrollIntoView)]
    pub fn scroll_into_view(element: &web_sys::Element);
}

/// A name, and the bytes unless they could not be read.
pub type File = (String, Option<Vec<u8>>);

/// The files of a folder or a zip, which only the worker looks inside.
pub type Folder = JsValue;

/// A promise of text. An error is a message for the user.
pub async fn text_of(promise: Promise) -> Result<String, String> {
    let text = |value: JsValue| value.as_string().unwrap_or_default();
    JsFuture::from(promise).await.map(text).map_err(text)
}

pub async fn asset(name: &str) -> Result<String, String> {
    text_of(fetch_asset(name)).await
}

/// Hears of each file, and each folder or zip, that is picked or dropped.
pub fn watch_files(receive: Callback<File>, receive_folder: Callback<Folder>) {
    let wants = Closure::<dyn Fn(String) -> bool>::new(|path: String| is_wanted(&path)).into_js_value();
    let pass = Closure::<dyn Fn(Folder)>::new(move |folder| receive_folder.emit(folder)).into_js_value();
    watch(DOCUMENT_LIMIT, receiver(receive), ZIP_LIMIT, wants, pass);
}

/// Hears of each file that the page around an embed has for it.
pub async fn host_files(receive: Callback<File>) {
    let _ = text_of(ask_host(DOCUMENT_LIMIT, receiver(receive))).await;
}

fn receiver(receive: Callback<File>) -> JsValue {
    let pass = move |name: String, bytes: Option<Uint8Array>| {
        receive.emit((name, bytes.map(|bytes| bytes.to_vec())))
    };
    Closure::<dyn Fn(String, Option<Uint8Array>)>::new(pass).into_js_value()
}
