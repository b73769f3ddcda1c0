use yew::prelude::*;

use crate::icons::icon;

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    /// With an icon, this is its name and is not shown.
    pub label: AttrValue,
    /// Without one it is disabled, but stays in place and keeps the focus.
    #[prop_or_default]
    pub onclick: Option<Callback<()>>,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub icon: Option<&'static str>,
    #[prop_or_default]
    pub is_pressed: Option<bool>,
    /// Whether both clicks of a double click count, as they do for a step.
    #[prop_or_default]
    pub repeats: bool,
    /// Whether it gets the focus when the control that had it goes away.
    #[prop_or_default]
    pub inherits_focus: bool,
}

#[component]
pub fn Button(props: &ButtonProps) -> Html {
    let name = props.icon.map(|_| props.label.clone());
    html! {
        <button
            type="button"
            class={classes!(props.class.clone(), props.icon.map(|_| "icon"))}
            onclick={props.onclick.as_ref().map(|onclick| onclick.reform(|_: MouseEvent| ()))}
            aria-disabled={props.onclick.is_none().then_some("true")}
            aria-pressed={props.is_pressed.map(|is_pressed| is_pressed.to_string())}
            aria-label={name.clone()}
            title={name}
            data-repeats={props.repeats.then_some("")}
            data-inherits-focus={props.inherits_focus.then_some("")}
        >
            { props.icon.map_or_else(|| props.label.clone().into(), icon) }
        </button>
    }
}
