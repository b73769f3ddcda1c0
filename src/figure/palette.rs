//! One colour for each meaning, everywhere. Marks reach 3:1 and text 4.5:1 against the paper.

use crate::protocol::{Class, Kind, Role};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Paper,
    Text,
    Muted,
    Faint,
    Danger,
    Selection,
    Good,
    Kind(Kind),
    /// The inside of a process.
    Wash(Role),
    /// Its outline.
    Edge(Role),
    /// A series of a chart, or a side of a partition.
    Series(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Palette {
    #[default]
    Light,
    Dark,
    Grey,
}

const BLUE: [u32; 2] = [0x1a5fc4, 0x74b1ff];
const GREEN: [u32; 2] = [0x0b7a55, 0x4fd1a1];
const AMBER: [u32; 2] = [0xa35400, 0xffb547];
const VIOLET: [u32; 2] = [0x7b3fc4, 0xc4a2ff];
const ROSE: [u32; 2] = [0xb02a72, 0xff92c7];
const SLATE: [u32; 2] = [0x5d6879, 0x9ca8ba];

impl Palette {
    pub fn rgb(self, ink: Ink) -> [u8; 3] {
        let pair = match ink {
            Ink::Paper => [0xffffff, 0x161b24],
            Ink::Text => [0x1b2330, 0xe9edf4],
            Ink::Faint => [0xd9dee7, 0x343d4d],
            Ink::Danger => [0xc42b2b, 0xff8585],
            Ink::Selection => ROSE,
            Ink::Good => GREEN,
            Ink::Kind(Kind { class, number }) => match class {
                Class::Request => [BLUE, ROSE, VIOLET][usize::from(number % 3)],
                Class::Answer | Class::Receipt => GREEN,
                Class::Announcement => AMBER,
                Class::Probe => VIOLET,
                Class::Pulse | Class::Echo => SLATE,
            },
            Ink::Edge(Role::Busy(index)) => [BLUE, GREEN][usize::from(index % 2)],
            Ink::Edge(Role::Leader) => AMBER,
            Ink::Muted | Ink::Edge(Role::Follower | Role::Down) => SLATE,
            Ink::Wash(Role::Down) => [0xffffff, 0x161b24],
            Ink::Wash(Role::Follower) => [0xf0f3f8, 0x28303e],
            Ink::Wash(Role::Busy(index)) => {
                [[0xd3e4ff, 0x1d3a63], [0xd9f5e8, 0x17453a]][usize::from(index % 2)]
            }
            Ink::Wash(Role::Leader) => [0xffd777, 0x6b4710],
            Ink::Series(number) => [BLUE, AMBER, GREEN, VIOLET, ROSE, SLATE][usize::from(number % 6)],
        };
        let [_, red, green, blue] = pair[usize::from(self == Self::Dark)].to_be_bytes();
        let grey = ((30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue)) / 100) as u8;
        if self == Self::Grey { [grey; 3] } else { [red, green, blue] }
    }

    /// Six hexadecimal digits.
    pub fn hex(self, ink: Ink) -> String {
        let [red, green, blue] = self.rgb(ink);
        format!("{:06X}", u32::from_be_bytes([0, red, green, blue]))
    }
}
