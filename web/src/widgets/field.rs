//! A labelled box for one value of the script's.

use tableread_language::program::{Scalar, Type};
use tableread_runtime::value::{Object, Value, editable, typed};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

pub struct Field<'a> {
    pub label: &'a str,
    pub ty: Option<Type>,
    pub value: Option<&'a Value>,
    /// What having no value means. If this is empty, the field always has one.
    pub absence: &'static str,
}

impl Field<'_> {
    /// `change` hears only of valid values. The browser tells the user what is wrong with another.
    pub fn control(&self, change: Callback<Option<Value>>) -> Html {
        let (ty, absence, text) = (self.ty, self.absence, self.value.map(editable).unwrap_or_default());
        let read = move |text: String| match text.as_str() {
            "" if !absence.is_empty() => Ok(None),
            text => typed(text, ty).map(Some),
        };
        // The key replaces the box when the value changes. Other renders leave alone what is being typed.
        let (key, label) = (format!("{}\n{text}", self.label), self.label.to_owned());
        if ty == Some(Type { scalar: Scalar::Boolean, is_list: false }) {
            let onchange = move |event: Event| {
                change.emit(
                    read(event.target_unchecked_into::<HtmlSelectElement>().value()).unwrap_or_default(),
                )
            };
            let option = |(value, name): (&'static str, &'static str)| html! { <option {value} selected={text == value}>{name}</option> };
            let options = [("", absence), ("True", "True"), ("False", "False"), ("None", "None")];
            return html! {
                <select {key} aria-label={label} {onchange}>{options.into_iter().filter(|(_, name)| !name.is_empty()).map(option).collect::<Html>()}</select>
            };
        }
        let onchange = move |event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            let value = read(input.value());
            input.set_custom_validity(value.as_ref().err().unwrap_or(&""));
            input.report_validity();
            value.into_iter().for_each(|value| change.emit(value));
        };
        html! { <input {key} type="text" aria-label={label} placeholder={absence} spellcheck="false" ~defaultValue={text} {onchange} /> }
    }

    pub fn row(&self, change: Callback<Option<Value>>) -> Html {
        html! { <label class="entry">{super::text("code", "", self.label)}{self.control(change)}</label> }
    }
}

/// A copy of `object` with what a field reported for `name`.
pub fn with_entry(object: &Object, name: &str, value: Option<Value>) -> Object {
    let mut object = object.clone();
    match value {
        Some(value) => object.insert(name.to_owned(), value),
        None => object.shift_remove(name),
    };
    object
}
