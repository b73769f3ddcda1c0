//! The one Yew component: a view function over the lab.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::html::Scope;
use yew::virtual_dom::VChild;
use yew::{AppHandle, Component, Context, Html, Properties};

use super::dom::Tag;
use super::lab::{Lab, Ui};
use super::{app, document, mount, stage};

type Render = fn(Ui) -> Tag;
/// The `stamp` of all that a part shows, apart from the language and the theme.
type Stamp = fn(Ui) -> u64;

pub fn stamp(shown: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(shown)
}

thread_local! {
    /// Yew never frees the listeners of an app that is destroyed, so apps are emptied and used again.
    static SPARE: RefCell<Vec<(Element, AppHandle<Part>)>> = RefCell::default();
}

/// The Yew app of one lab.
pub struct App {
    tree: Option<(Element, AppHandle<Part>)>,
    /// The parts that are painted every frame.
    moving: RefCell<Vec<(Rc<()>, Scope<Part>)>>,
}

impl App {
    pub fn new(lab: &Rc<Lab>) -> Result<Self, JsValue> {
        let props = Props::root(Some(Rc::clone(lab)));
        let (container, handle) = match SPARE.with_borrow_mut(Vec::pop) {
            Some((container, mut handle)) => {
                handle.update(props);
                (container, handle)
            }
            None => {
                let container = document().create_element("div")?;
                (container.clone(), yew::Renderer::<Part>::with_root_and_props(container, props).render())
            }
        };
        lab.root.append_child(&container)?;
        Ok(Self { tree: Some((container, handle)), moving: RefCell::default() })
    }

    pub fn repaint(&self, all: bool) {
        if all {
            self.tree.iter().for_each(|(_, handle)| handle.send_message(()));
        } else {
            self.moving.borrow().iter().for_each(|(_, part)| part.send_message(()));
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if let Some((container, mut handle)) = self.tree.take() {
            container.remove();
            handle.update(Props::root(None));
            SPARE.with_borrow_mut(|spare| spare.push((container, handle)));
        }
    }
}

struct Part {
    identity: Rc<()>,
    stamp: Option<u64>,
}

#[derive(Properties)]
struct Props {
    lab: Option<Rc<Lab>>,
    render: Render,
    is_moving: bool,
    stamp: Option<Stamp>,
}

/// The lab changes without Yew's knowledge, so `Part::changed` decides.
impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Props {
    fn root(lab: Option<Rc<Lab>>) -> Self {
        Self { lab, render: app::view, is_moving: false, stamp: None }
    }

    fn stamp(&self) -> Option<u64> {
        let (lab, own) = (self.lab.as_ref()?, self.stamp?);
        let state = &*lab.state.borrow();
        Some(own(Ui::new(lab, state)) ^ stamp((state.lang().code(), state.palette() as u8)))
    }

    fn with_moving(&self, change: impl FnOnce(&mut Vec<(Rc<()>, Scope<Part>)>)) {
        if let Some(lab) = self.lab.as_ref().filter(|_| self.is_moving)
            && let Some(mount) = &lab.driver.borrow().mount
        {
            change(&mut mount.app.moving.borrow_mut());
        }
    }
}

impl Component for Part {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let identity = Rc::default();
        context.props().with_moving(|parts| parts.push((Rc::clone(&identity), context.link().clone())));
        Self { identity, stamp: context.props().stamp() }
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let before = std::mem::replace(&mut self.stamp, context.props().stamp());
        before.is_none() || before != self.stamp
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.update(context, ())
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { lab: Some(lab), render, .. } = context.props() else { return Html::default() };
        let state = &*lab.state.borrow();
        if !state.has_lang() {
            return Html::default();
        }
        // The key keeps an app that is used again from taking over the last lab's elements.
        render(Ui::new(lab, state)).key(&(Rc::as_ptr(lab) as usize).to_string()).into()
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        match context.props() {
            Props { lab: Some(lab), stamp: None, is_moving: true, .. } => stage::show_dots(lab),
            Props { lab: Some(lab), stamp: None, .. } => mount::after_render(lab),
            _ => {}
        }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        context
            .props()
            .with_moving(|parts| parts.retain(|(identity, _)| !Rc::ptr_eq(identity, &self.identity)));
    }
}

impl Ui<'_> {
    /// A part that is painted every frame, without the rest; with a stamp, only when that changes.
    pub fn moving(self, render: Render, stamp: Option<Stamp>) -> Html {
        self.part(render, true, stamp)
    }

    /// A part that most events leave as it is.
    pub fn steady(self, render: Render, stamp: Stamp) -> Html {
        self.part(render, false, Some(stamp))
    }

    fn part(self, render: Render, is_moving: bool, stamp: Option<Stamp>) -> Html {
        VChild::<Part>::new(Props { lab: Some(Rc::clone(self.lab)), render, is_moving, stamp }, None).into()
    }
}
