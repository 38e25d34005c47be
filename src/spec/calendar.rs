//! The game's calendar: days since the start of year 0, which is a leap year.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub year: i64,
    /// From 1.
    pub month: i64,
    /// From 1.
    pub day: i64,
}

impl Date {
    pub const LAST_YEAR: i64 = 5_000_000;

    pub fn start_of(year: i64) -> Date {
        Date { year, month: 1, day: 1 }
    }

    pub fn from_days(days: i64) -> Date {
        // Counted in years that start in March, so that a leap day ends its year.
        let (era, day) = ((days - 60).div_euclid(146_097), (days - 60).rem_euclid(146_097));
        let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
        let day = day - (365 * year + year / 4 - year / 100);
        let month = (5 * day + 2) / 153;
        Date { year: 400 * era + year + month / 10, month: (month + 2) % 12 + 1, day: day - (153 * month + 2) / 5 + 1 }
    }

    /// `None` if there is no such day.
    pub fn days(self) -> Option<i64> {
        let Date { year, month, day } = self;
        let lengths = [31, 28 + i64::from(self.is_in_leap_year()), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let month = usize::try_from(month.checked_sub(1)?).ok()?;
        ((0..=i64::from(u32::MAX)).contains(&year) && (1..=*lengths.get(month)?).contains(&day)).then(|| {
            let leap_days = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
            365 * year + leap_days + lengths[..month].iter().sum::<i64>() + day - 1
        })
    }

    pub fn is_in_leap_year(self) -> bool {
        self.year % 4 == 0 && (self.year % 100 != 0 || self.year % 400 == 0)
    }
}

/// `1950-03-01`
impl std::fmt::Display for Date {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
