//! Choosing one value of several, or some.

use bully_lab::names::Named;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Choice<T> {
    pub value: T,
    /// The same in every language.
    pub name: String,
    pub label: String,
}

pub fn choices<T: Named>(values: &[T], label: impl Fn(T) -> String) -> Vec<Choice<T>> {
    values.iter().map(|&value| Choice { value, name: value.name().into(), label: label(value) }).collect()
}

/// `choices`, after one for none of them.
pub fn or_none<T>(label: &str, choices: Vec<Choice<T>>) -> Vec<Choice<Option<T>>> {
    let some =
        choices.into_iter().map(|Choice { value, name, label }| Choice { value: Some(value), name, label });
    [Choice { value: None, name: String::new(), label: label.into() }].into_iter().chain(some).collect()
}

/// A list with its label above it.
pub fn select<T: Clone + PartialEq + 'static>(
    label: &'static str,
    choices: Vec<Choice<T>>,
    chosen: T,
    onchange: Callback<T>,
) -> Html {
    html! { <label class="field"><span>{ label }</span>{ bare_select(label, choices, chosen, onchange) }</label> }
}

pub fn bare_select<T: Clone + PartialEq + 'static>(
    label: &'static str,
    choices: Vec<Choice<T>>,
    chosen: T,
    onchange: Callback<T>,
) -> Html {
    let chosen = choices.iter().position(|choice| choice.value == chosen).unwrap_or(0);
    let (values, options): (Vec<T>, Vec<_>) =
        choices.into_iter().map(|it| (it.value, (it.name, it.label))).unzip();
    let onchange = onchange.reform(move |index: usize| values[index].clone());
    html! { <Select {label} {options} {chosen} {onchange} /> }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    label: &'static str,
    /// Names and labels.
    options: Vec<(String, String)>,
    chosen: usize,
    onchange: Callback<usize>,
}

#[component]
fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let (select, chosen) = (node.clone(), props.chosen as i32);
    // Once the user has chosen, an option's `selected` attribute no longer decides.
    use_effect(move || {
        if let Some(select) =
            select.cast::<HtmlSelectElement>().filter(|select| select.selected_index() != chosen)
        {
            select.set_selected_index(chosen);
        }
    });
    let onchange = props
        .onchange
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <select ref={node} aria-label={props.label} {onchange}>
            for (name, label) in &props.options {
                <option value={name.clone()}>{ label }</option>
            }
        </select>
    }
}

#[derive(PartialEq, Properties)]
pub struct CheckboxProps {
    pub label: AttrValue,
    pub checked: bool,
    pub onchange: Callback<bool>,
}

#[component]
pub fn Checkbox(&CheckboxProps { ref label, checked, ref onchange }: &CheckboxProps) -> Html {
    html! {
        <label class="check">
            <input type="checkbox" {checked} onchange={onchange.reform(move |_| !checked)} />
            { label }
        </label>
    }
}

/// A box for each choice. `onchange` gets the ticked ones, in the order of `choices`.
pub fn checkboxes<T: Copy + PartialEq + 'static>(
    legend: &'static str,
    choices: Vec<Choice<T>>,
    ticked: &[T],
    onchange: Callback<Vec<T>>,
) -> Html {
    let checkbox = |own: &Choice<T>| {
        let values = choices.iter().map(|choice| choice.value);
        let toggled: Vec<T> =
            values.filter(|value| ticked.contains(value) != (*value == own.value)).collect();
        let onchange = onchange.reform(move |_| toggled.clone());
        html! { <Checkbox label={own.label.clone()} checked={ticked.contains(&own.value)} {onchange} /> }
    };
    html! { <fieldset><legend>{ legend }</legend><div class="row">{ for choices.iter().map(checkbox) }</div></fieldset> }
}
