//! One `setTimeout` wakes the player for its next deadline; `requestAnimationFrame` only paints.
//! While paused or out of sight there is neither.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bully_lab::scenario::Ms;
use gloo_render::{AnimationFrame, request_animation_frame};
use gloo_timers::callback::Timeout;

use crate::browser::{document, real_ms};
use crate::lab::{Lab, Signal};

const SLICE_MS: f64 = 8.0;
/// At high speed, roles are repainted no faster than this, so that nothing flashes three times a second.
const CALM_REPAINT_MS: f64 = 340.0;
/// With no message in flight only slow things move, and this many paintings in a hop are enough.
const QUIET_PAINTS_PER_HOP: f64 = 20.0;

/// Changes whenever more than the moving parts need painting.
#[derive(Clone, Copy, Default, PartialEq)]
struct Appearance {
    steps: u32,
    rival_steps: u32,
    hops: Ms,
    is_moving: bool,
}

pub struct Driver {
    lab: Rc<Lab>,
    pub woken: Signal<()>,
    is_mounted: Cell<bool>,
    is_off_screen: Cell<bool>,
    /// While a control is pressed nothing is rendered, so it cannot move or vanish before its release.
    is_held: Cell<bool>,
    timer: RefCell<Option<Timeout>>,
    frame: RefCell<Option<AnimationFrame>>,
    /// How the run stood at the last full render, and the real time of that.
    rendered: Cell<(Appearance, f64)>,
    /// The simulated time of the last frame that was painted.
    painted_clock: Cell<f64>,
}

impl Driver {
    pub fn new(lab: &Rc<Lab>) -> Rc<Self> {
        let (woken, is_mounted, is_off_screen, is_held, timer, frame, rendered, painted_clock) =
            Default::default();
        let lab = Rc::clone(lab);
        Rc::new(Self {
            lab,
            woken,
            is_mounted,
            is_off_screen,
            is_held,
            timer,
            frame,
            rendered,
            painted_clock,
        })
    }

    pub fn set_mounted(&self, is_mounted: bool) {
        self.is_mounted.set(is_mounted);
        self.timer.take();
        self.frame.take();
    }

    pub fn set_off_screen(self: &Rc<Self>, is_off_screen: bool) {
        self.is_off_screen.set(is_off_screen);
        self.wake_afresh();
    }

    pub fn is_held(&self) -> bool {
        self.is_held.get()
    }

    pub fn set_held(&self, is_held: bool) {
        if self.is_held.replace(is_held) && !is_held {
            self.render();
        }
    }

    /// Time spent out of sight does not count.
    pub fn wake_afresh(self: &Rc<Self>) {
        self.lab.session.borrow_mut().player.doze();
        self.wake(false);
    }

    fn is_in_sight(&self) -> bool {
        self.is_mounted.get() && !self.is_off_screen.get() && !document().hidden()
    }

    fn appearance(&self) -> Appearance {
        let player = &self.lab.session().player;
        let (sim, rival_steps) = (player.sim(), player.rival().map_or(0, |(_, rival)| rival.sim().steps()));
        Appearance {
            steps: sim.steps(),
            rival_steps,
            hops: sim.now() / sim.plan().hop_ms(),
            is_moving: player.is_moving(),
        }
    }

    /// Gives the player one slice of real time, and returns the delay until the next.
    fn advance(&self) -> Option<f64> {
        let (mut session, started) = (self.lab.session.borrow_mut(), real_ms());
        let is_watched = self.is_in_sight() && session.shows_stage();
        if !is_watched {
            session.player.doze();
        }
        let delay = session.player.wake(started, &mut || real_ms() - started < SLICE_MS);
        session.tidy();
        delay.filter(|_| is_watched || session.player.is_busy())
    }

    pub fn catch_up(&self) {
        if self.lab.session().player.is_moving() {
            self.advance();
        }
    }

    pub fn wake(self: &Rc<Self>, is_changed: bool) {
        let was_busy = self.lab.session().player.is_busy();
        let (delay, driver) = (self.advance(), Rc::clone(self));
        let wanted = delay.filter(|_| self.is_mounted.get());
        self.timer.replace(wanted.map(|delay| Timeout::new(delay.ceil() as u32, move || driver.wake(false))));
        if is_changed || was_busy || delay.is_none() {
            self.render();
        }
        self.keep_painting();
        self.woken.emit(());
    }

    fn render(&self) {
        if !self.is_held.get() {
            self.rendered.set((self.appearance(), real_ms()));
            self.lab.renders.emit(());
        }
    }

    fn keep_painting(self: &Rc<Self>) {
        let is_stale = self.appearance() != self.rendered.get().0;
        let is_gliding = self.appearance().is_moving && self.lab.session().animates;
        let mut frame = self.frame.borrow_mut();
        if self.timer.borrow().is_none() || !self.is_in_sight() || !(is_stale || is_gliding) {
            *frame = None;
        } else if frame.is_none() {
            let driver = Rc::clone(self);
            *frame = Some(request_animation_frame(move |_| driver.paint()));
        }
    }

    fn paint(self: &Rc<Self>) {
        self.frame.take();
        let (shown, shown_at) = self.rendered.get();
        let (may_flash, has_moved, clock) = {
            let (player, now) = (&self.lab.session().player, real_ms());
            let (clock, is_quiet) =
                (player.clock(now), player.sim().in_flight_count() == 0 && player.rival().is_none());
            let hops = (clock - self.painted_clock.get()).abs() / f64::from(player.sim().plan().hop_ms());
            let is_fast = player.speed() > 3.0 * player.usual_speed();
            (
                is_fast && now - shown_at < CALM_REPAINT_MS,
                !is_quiet || hops * QUIET_PAINTS_PER_HOP >= 1.0,
                clock,
            )
        };
        if self.appearance() != shown && !may_flash {
            self.render();
        }
        if has_moved {
            self.painted_clock.set(clock);
            self.lab.frames.emit(());
        }
        self.keep_painting();
    }
}
