//! Pieces that are only read.

use bully_lab::sim::Property;
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::icons;
use crate::widgets::button::Button;

/// The last refusal, until it is dismissed.
#[component]
pub fn Notice() -> Html {
    let ui = use_ui();
    let Some(text) = ui.session().notice.as_ref().map(|notice| ui.say(notice)) else {
        return Html::default();
    };
    html! {
        <div class="notice" role="alert">
            <p>{ text }</p>
            <Button class="quiet" icon={icons::CLOSE} label={ui.t("close")} onclick={ui.action(|session| session.notice = None)} />
        </div>
    }
}

/// Text that can be selected and copied by hand, where downloads and the clipboard are blocked.
pub fn selectable(label: &'static str, text: impl Into<AttrValue>, rows: u8) -> Html {
    html! { <textarea class="code" readonly=true spellcheck="false" rows={rows.to_string()} aria-label={label} value={text.into()} /> }
}

pub fn copy_note(ui: &Ui, has_worked: Option<bool>) -> Html {
    let note = has_worked.map(|has_worked| ui.t(if has_worked { "copied" } else { "copy-blocked" }));
    html! { <p class="muted" role="status">{ note }</p> }
}

pub fn table(headings: &[&'static str], rows: impl Iterator<Item = Vec<String>>) -> Html {
    html! {
        <table>
            <thead><tr>{ for headings.iter().map(|&heading| html! { <th>{ heading }</th> }) }</tr></thead>
            <tbody>
                for cells in rows {
                    <tr>{ for cells.into_iter().map(|cell| html! { <td>{ cell }</td> }) }</tr>
                }
            </tbody>
        </table>
    }
}

#[derive(PartialEq, Properties)]
pub struct FindingProps {
    pub property: Property,
    /// The name of a verdict of a run or of a check.
    pub verdict: &'static str,
    #[prop_or_default]
    pub explanation: AttrValue,
    #[prop_or_default]
    pub children: Html,
}

/// A property's name, statement and verdict.
#[component]
pub fn Finding(&FindingProps { property, verdict, ref explanation, ref children }: &FindingProps) -> Html {
    let ui = use_ui();
    html! {
        <div class="finding">
            <div class="row">
                <b>{ ui.name_of("property", property) }</b>
                <span class="verdict" data-verdict={verdict}>{ ui.t(&format!("verdict.{verdict}")) }</span>
            </div>
            <p class="muted">{ ui.name_of("statement", property) }</p>
            <p>{ explanation }</p>
            { children.clone() }
        </div>
    }
}
