//! How components reach the lab, the language, the frames and their own size.

use std::cell::Ref;
use std::rc::Rc;

use bully_lab::figure::{Palette, Point, at};
use bully_lab::names::Named;
use bully_lab::phrase::{Phrase, Result};
use bully_lab::player::Command;
use bully_lab::player::session::Session;
use bully_lab::protocol::cost::Formula;
use bully_lab::sim::Plan;
use bully_lab::study::formula;
use bully_lab::text::Lang;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

use crate::lab::Lab;

/// The context of every component: the language, and the dispatcher.
#[derive(Clone)]
pub struct Ui {
    pub lab: Rc<Lab>,
    pub lang: Lang,
    pub palette: Palette,
    /// Changes whenever the session may have.
    pub version: u32,
}

impl PartialEq for Ui {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.lab, &other.lab) && self.version == other.version
    }
}

impl Ui {
    pub fn session(&self) -> Ref<'_, Session> {
        self.lab.session()
    }

    pub fn t(&self, key: &str) -> &'static str {
        self.lang.get(key)
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        self.lang.say(phrase)
    }

    pub fn name_of(&self, group: &str, value: impl Named) -> String {
        self.say(&Phrase::of(group, value))
    }

    pub fn callback<T, R>(&self, change: impl Fn(&mut Session, T) -> R + 'static) -> Callback<T, R> {
        let lab = Rc::clone(&self.lab);
        Callback::from(move |input| lab.update(|session| change(session, input)))
    }

    pub fn action(&self, change: impl Fn(&mut Session) + 'static) -> Callback<()> {
        self.callback(move |session, ()| change(session))
    }

    pub fn command(&self, command: Command) -> Callback<()> {
        self.action(move |session| session.request(command.clone()))
    }

    /// Shows the refusal, if there is one, and takes away the last.
    pub fn report(&self, result: Result<()>) {
        self.lab.notify(result.err());
    }

    /// If a field holds text that was refused, goes there, as a button must not act on the old value.
    pub fn goes_to_refused_field(&self) -> bool {
        let field = self.lab.find("dialog [aria-invalid], .page [aria-invalid]");
        field.map(|field| field.unchecked_into::<HtmlElement>().focus()).is_some()
    }
}

#[hook]
pub fn use_ui() -> Ui {
    use_context().expect("`App` provides it")
}

/// Renders the component in every frame, and returns the simulated time to paint.
#[hook]
pub fn use_clock() -> f64 {
    let (lab, render) = (use_ui().lab, use_force_update());
    use_memo((), |()| lab.frames.subscribe(move |()| render.force_update()));
    lab.clock()
}

/// The size of an element, kept up to date.
#[hook]
pub fn use_size(node: &NodeRef) -> Point {
    let size = use_state_eq(Point::default);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element = node.cast::<Element>().expect("the node is rendered");
        let measured = element.clone();
        let measure = move || setter.set(at(measured.client_width() as f32, measured.client_height() as f32));
        // The observer would tell only in the next frame, which would then show an empty box.
        measure();
        let on_resize = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(on_resize);
        }
    });
    *size
}

/// The formula for a run's cost, which is found by playing the run out.
#[hook]
pub fn use_formula(plan: &Rc<Plan>) -> Rc<Option<Formula>> {
    use_memo(SamePlan(Rc::clone(plan)), |SamePlan(plan)| formula::of(plan))
}

/// A plan as a dependency of a hook. Plans never change, so the same one is an equal one.
#[derive(Clone)]
pub struct SamePlan(pub Rc<Plan>);

impl PartialEq for SamePlan {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
