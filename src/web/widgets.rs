//! Buttons and form fields, each tied to a change of the state.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement, MouseEvent};
use yew::virtual_dom::ListenerKind::{onchange, onclick, oninput};

use super::dom::{Tag, div, tag};
use super::lab::{Form, State, Ui};
use bully_lab::figure::{Point, at};
use bully_lab::names::Named;
use bully_lab::phrase::{Phrase, Result};
use bully_lab::player::Command;

type Handler = Rc<dyn Fn(&Event)>;
type Reaction = Rc<dyn Fn(&mut State, &Event)>;
type Switch = Rc<dyn Fn(&mut State, bool)>;
/// Takes a field's text. A refusal leaves the text in the field, to be corrected.
pub type Commit = Rc<dyn Fn(&mut State, &str) -> Result<()>>;
/// Values and their labels.
pub type Choices = Vec<(String, String)>;

/// The text of any kind of field. The event must not have left the shadow root.
fn text_of(event: &Event) -> String {
    event.target().map(|field| field.unchecked_into::<HtmlInputElement>().value()).unwrap_or_default()
}

impl Ui<'_> {
    #[inline(never)]
    pub fn handler(self, react: Reaction) -> Handler {
        let lab = Rc::clone(self.lab);
        Rc::new(move |event| {
            lab.touch();
            lab.update(&mut |state| react(state, event));
        })
    }

    #[inline(never)]
    pub fn bare_button(self, class: &'static str, on_click: Handler) -> Tag {
        tag("button", class).attr("type", "button").on(onclick, on_click)
    }

    pub fn pressable(self, class: &'static str, act: impl Fn(&mut State) + 'static) -> Tag {
        self.bare_button(class, self.handler(Rc::new(move |state, _| act(state))))
    }

    pub fn button(self, key: &str, act: impl Fn(&mut State) + 'static) -> Tag {
        self.pressable("", act).text(self.t(key))
    }

    /// A button that sends `command`, or that stays in place, disabled, while there is none.
    #[inline(never)]
    pub fn sender(self, class: &'static str, command: Option<Command>) -> Tag {
        let is_disabled = command.is_none();
        let button =
            self.pressable(class, move |state| command.iter().for_each(|it| state.session.send(it.clone())));
        button.attr_if(is_disabled, "aria-disabled", "true")
    }

    pub fn command(self, key: &str, command: Option<Command>) -> Tag {
        self.sender("", command).text(self.t(key))
    }

    /// Gives a button a picture for its face and a name for everything else.
    #[inline(never)]
    pub fn with_icon(self, button: Tag, key: &str, path: &str) -> Tag {
        let icon = tag("svg", "")
            .attr("viewBox", "0 0 24 24")
            .state("aria-hidden", true)
            .child(tag("path", "").attr("d", path));
        button.attr("aria-label", self.t(key)).attr("title", self.t(key)).child(icon)
    }

    /// Reacts to a click with its place in the element that `selector` finds.
    pub fn on_place(
        self,
        target: Tag,
        selector: &'static str,
        react: impl Fn(Ui, Point) -> Box<dyn Fn(&mut State)> + 'static,
    ) -> Tag {
        let lab = Rc::clone(self.lab);
        target.on(
            onclick,
            Rc::new(move |event| {
                let (Some(area), click) = (lab.find(selector), event.unchecked_ref::<MouseEvent>()) else {
                    return;
                };
                let bounds = area.get_bounding_client_rect();
                // A slide deck may have scaled us.
                let scale = f64::from(area.client_width()) / bounds.width();
                let (x, y) =
                    (f64::from(click.client_x()) - bounds.left(), f64::from(click.client_y()) - bounds.top());
                let change =
                    react(Ui::new(&lab, &lab.state.borrow()), at((x * scale) as f32, (y * scale) as f32));
                lab.touch();
                lab.update(&mut |state| change(state));
            }),
        )
    }

    pub fn paragraph(self, class: &'static str, key: &str) -> Tag {
        tag("p", class).text(self.t(key))
    }

    pub fn heading(self, level: &'static str, key: &str) -> Tag {
        tag(level, "").text(self.t(key))
    }

    #[inline(never)]
    pub fn labelled(self, key: &str, control: Tag) -> Tag {
        tag("label", "field")
            .attr("data-unapplied", self.t("setup.unapplied"))
            .child(tag("span", "").text(self.t(key)))
            .child(control)
    }

    /// An `input` or a `textarea`. Its text is taken on Enter or on leaving it.
    #[inline(never)]
    pub fn entry(self, element: &'static str, name: &'static str, value: &str, commit: Commit) -> Tag {
        let remember = self.handler(Rc::new(move |state, event| state.drafts.set(name, &text_of(event))));
        let take = self.handler(Rc::new(move |state, event| {
            state.session.notice = None;
            match commit(state, &text_of(event)) {
                Ok(()) => state.drafts.remove(name),
                Err(refusal) => state.session.notice = Some(refusal),
            }
        }));
        let field =
            tag(element, "").attr("spellcheck", "false").attr("autocomplete", "off").attr("name", name);
        let draft = self.state.drafts.get(name);
        let field = field.attr_if(draft.is_some_and(|draft| draft != value), "data-draft", "");
        field.value(draft.unwrap_or(value)).on(oninput, remember).on(onchange, take)
    }

    /// An input whose text a button reads from `State::drafts`.
    pub fn draft(self, key: &'static str, example: &str) -> Tag {
        let remember = self.handler(Rc::new(move |state, event| state.drafts.set(key, &text_of(event))));
        let input = tag("input", "").attr("autocomplete", "off").attr("placeholder", example);
        self.labelled(key, input.value(self.state.drafts.get(key).unwrap_or_default()).on(oninput, remember))
    }

    #[inline(never)]
    pub fn select(self, choices: Choices, chosen: &str, commit: Commit) -> Tag {
        let chosen =
            choices.iter().find(|(value, _)| value == chosen).or(choices.first()).map_or("", |it| &it.0);
        let option = |(value, label): &(String, String)| {
            tag("option", "").attr("value", value).selected(value == chosen).text(label)
        };
        let take = self.handler(Rc::new(move |state, event| {
            state.session.notice = commit(state, &text_of(event)).err()
        }));
        tag("select", "").on(onchange, take).list(&mut choices.iter().map(option))
    }

    #[inline(never)]
    pub fn slider(self, commit: fn(&mut State, u32)) -> Tag {
        let take =
            self.handler(Rc::new(move |state, event| commit(state, text_of(event).parse().unwrap_or(0))));
        tag("input", "").attr("type", "range").on(oninput, take)
    }

    #[inline(never)]
    pub fn checkbox(self, label: &str, is_checked: bool, set: Switch) -> Tag {
        let take = self.handler(Rc::new(move |state, _| set(state, !is_checked)));
        tag("label", "check")
            .child(tag("input", "").attr("type", "checkbox").checked(is_checked).on(onchange, take))
            .text(label)
    }

    /// The catalogue's entries `group.name`, for each of `names`.
    #[inline(never)]
    pub fn choices(self, group: &str, names: &[&str]) -> Choices {
        names.iter().map(|&name| (name.to_owned(), self.say(&Phrase::in_group(group, name)))).collect()
    }

    pub fn name_of(self, group: &str, value: impl Named) -> String {
        self.say(&Phrase::of(group, value))
    }

    fn option_commit(form: Form, name: &'static str) -> Commit {
        Rc::new(move |state, value| {
            state.set_option(form, name, value);
            Ok(())
        })
    }

    /// A text field for the option `name`, labelled by `option.name`.
    #[inline(never)]
    pub fn option(self, form: Form, name: &'static str) -> Tag {
        let input = self.entry(
            "input",
            name,
            self.state.form(form).get(name).unwrap_or_default(),
            Self::option_commit(form, name),
        );
        self.labelled(&["option.", name].concat(), input)
    }

    #[inline(never)]
    pub fn option_select(self, form: Form, name: &'static str, choices: Choices) -> Tag {
        let select = self.select(
            choices,
            self.state.form(form).get(name).unwrap_or_default(),
            Self::option_commit(form, name),
        );
        self.labelled(&["option.", name].concat(), select)
    }

    #[inline(never)]
    pub fn option_flag(self, form: Form, name: &'static str) -> Tag {
        let set = Rc::new(move |state: &mut State, is_on: bool| {
            state.set_option(form, name, if is_on { "true" } else { "false" })
        });
        self.checkbox(
            self.t(&["option.", name].concat()),
            self.state.form(form).get(name) == Some("true"),
            set,
        )
    }

    /// Checkboxes for an option that lists some of `choices`.
    #[inline(never)]
    pub fn option_list(self, form: Form, name: &'static str, choices: Choices) -> Tag {
        let listed: Vec<&str> = self.state.form(form).get(name).unwrap_or_default().split(',').collect();
        let checkbox = |(own, label): &(String, String)| {
            let is_kept = |value: &&str| listed.contains(value) != (value == own);
            let toggled =
                choices.iter().map(|(value, _)| value.as_str()).filter(is_kept).collect::<Vec<_>>().join(",");
            self.checkbox(
                label,
                listed.contains(&own.as_str()),
                Rc::new(move |state, _| state.set_option(form, name, &toggled)),
            )
        };
        self.group(&["option.", name].concat()).child(div("row").list(&mut choices.iter().map(checkbox)))
    }

    pub fn group(self, key: &str) -> Tag {
        tag("fieldset", "").child(self.heading("legend", key))
    }

    #[inline(never)]
    pub fn table(self, headings: &[&str], rows: &mut dyn Iterator<Item = Vec<String>>) -> Tag {
        let row =
            |cells: Vec<String>| tag("tr", "").list(&mut cells.iter().map(|cell| tag("td", "").text(cell)));
        let head = tag("tr", "").list(&mut headings.iter().map(|key| self.heading("th", key)));
        tag("table", "").child(tag("thead", "").child(head)).child(tag("tbody", "").list(&mut rows.map(row)))
    }
}
