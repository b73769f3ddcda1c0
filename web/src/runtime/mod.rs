//! All that follows from a change and is not a view: time, the address, storage and the document.

mod address;
mod driver;
mod focus;
mod frame;
mod keys;
mod language;
mod mount;
mod pointer;
mod preferences;
pub mod reports;
mod storage;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsValue;

use self::address::Address;
use self::driver::Driver;
use self::language::Language;
use self::mount::Mount;
use self::reports::Reporter;
use self::storage::Storage;
use crate::lab::{Change, Lab, Subscription};

pub struct Runtime {
    lab: Rc<Lab>,
    driver: Rc<Driver>,
    address: Rc<Address>,
    mount: RefCell<Option<Mount>>,
    _on_change: Subscription<Change>,
    _on_wake: Subscription<()>,
}

impl Runtime {
    pub fn new(lab: &Rc<Lab>) -> Self {
        preferences::read(lab);
        let (driver, address) = (Driver::new(lab), Address::new(lab));
        let storage = Storage::open(lab, address.noted_progress());
        let (language, reporter) = (Language::new(lab), Reporter::new(lab));
        let on_change = lab.changes.subscribe({
            let (driver, address) = (Rc::clone(&driver), Rc::clone(&address));
            move |change| {
                // First, so that the change happens at the moment that is on screen.
                if change == Change::Coming {
                    return driver.catch_up();
                }
                if change == Change::ByUser {
                    address.touch();
                }
                language.follow();
                storage.save();
                driver.wake(true);
            }
        });
        let on_wake = driver.woken.subscribe({
            let address = Rc::clone(&address);
            move |()| {
                address.keep();
                reporter.tell_listeners();
            }
        });
        Self {
            lab: Rc::clone(lab),
            driver,
            address,
            mount: RefCell::default(),
            _on_change: on_change,
            _on_wake: on_wake,
        }
    }

    pub fn mount(&self) -> Result<(), JsValue> {
        if self.mount.borrow().is_none() {
            self.mount.replace(Some(Mount::new(&self.lab, &self.driver, &self.address)?));
            self.driver.set_mounted(true);
            self.lab.refresh();
        }
        Ok(())
    }

    pub fn unmount(&self) {
        self.mount.take();
        self.driver.set_mounted(false);
        self.address.stop();
        self.lab.forget_kept();
    }

    pub fn read_address(&self) {
        self.address.read();
    }
}
