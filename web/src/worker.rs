//! Asks the worker, which `web/worker` describes. It answers each kind of task in the order in which it was asked.

use crate::site::{Folder, text_of};
use serde::de::DeserializeOwned;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    fn work(task: &str, inputs: js_sys::Array) -> js_sys::Promise;

    #[wasm_bindgen(js_name = runPython)]
    fn run_python(job: &str) -> js_sys::Promise;

    /// The result of a job that has been run.
    #[wasm_bindgen(js_name = recallPython)]
    pub fn recall_python(job: &str) -> Option<String>;

    #[wasm_bindgen(js_name = Job)]
    type Running;

    #[wasm_bindgen(constructor, js_class = "Job")]
    fn new(task: &str, inputs: js_sys::Array, progress: JsValue) -> Running;

    #[wasm_bindgen(method, getter)]
    fn answer(this: &Running) -> js_sys::Promise;

    #[wasm_bindgen(method)]
    fn stop(this: &Running);
}

/// Long work, in a worker of its own. Dropping it stops the work.
pub struct Job(Running);

impl Job {
    pub fn start(task: &str, inputs: &[&str], progress: Callback<f64>, answer: Callback<Answer>) -> Job {
        let progress = Closure::<dyn Fn(f64)>::new(move |share| progress.emit(share)).into_js_value();
        let running = Running::new(task, array(inputs), progress);
        deliver(running.answer(), answer);
        Job(running)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn array(inputs: &[&str]) -> js_sys::Array {
    inputs.iter().copied().map(JsValue::from).collect()
}

fn deliver(promise: js_sys::Promise, answer: Callback<Answer>) {
    wasm_bindgen_futures::spawn_local(async move { answer.emit(text_of(promise).await) });
}

/// An error is a message for the user.
pub type Answer = Result<String, String>;

pub fn run(task: &str, inputs: &[&str]) -> impl Future<Output = Answer> + use<> {
    text_of(work(task, array(inputs)))
}

pub fn run_on(task: &str, folder: &Folder, input: &str) -> impl Future<Output = Answer> + use<> {
    text_of(work(task, js_sys::Array::of2(folder, &input.into())))
}

pub fn ask(task: &str, inputs: &[&str], answer: Callback<Answer>) {
    deliver(work(task, array(inputs)), answer);
}

/// Python has a worker of its own, which `web/python` describes.
pub fn python(job: &str, answer: Callback<Answer>) {
    deliver(run_python(job), answer);
}

/// An answer that is JSON.
pub fn read<T: DeserializeOwned>(answer: Answer) -> Result<T, String> {
    serde_json::from_str(&answer?).map_err(|error| error.to_string())
}

/// The latest answer, and whether it is for these very inputs. With no inputs, nothing is asked.
#[hook]
pub fn use_task(task: &'static str, inputs: Vec<String>) -> Option<(Answer, bool)> {
    let (inputs, latest) = (Rc::new(inputs), use_state(|| None));
    use_effect_with(inputs.clone(), {
        let latest = latest.setter();
        move |inputs| {
            let asked = inputs.clone();
            if !inputs.is_empty() {
                let texts: Vec<&str> = inputs.iter().map(String::as_str).collect();
                ask(task, &texts, Callback::from(move |answer| latest.set(Some((answer, asked.clone())))));
            }
        }
    });
    latest.as_ref().filter(|_| !inputs.is_empty()).map(|(answer, asked)| (answer.clone(), *asked == inputs))
}
