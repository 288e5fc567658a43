//! Results that are many numbers. They are left in the module's memory, where `answer.ts` reads them in the same order.
//! That is many times quicker than making an object or an array for JavaScript.

use std::cell::{Cell, RefCell};

use gouge::{Material, Rect, Report};

/// Where an answer starts. It holds until the next is given.
pub type Address = usize;

/// More room than this is not kept from one answer to the next.
const KEPT_NUMBERS: usize = 1 << 16;

pub struct Answer(Vec<f64>);

thread_local! {
    static ANSWER: RefCell<Answer> = const { RefCell::new(Answer(Vec::new())) };
    static BRIEF: Cell<[f64; 5]> = const { Cell::new([0.0; 5]) };
}

#[inline(always)]
pub fn brief(numbers: [f64; 5]) -> Address {
    BRIEF.with(|brief| {
        brief.set(numbers);
        brief.as_ptr().expose_provenance()
    })
}

#[inline]
pub fn answer(write: impl FnOnce(&mut Answer)) -> Address {
    ANSWER.with_borrow_mut(|answer| {
        answer.0.clear();
        answer.0.shrink_to(KEPT_NUMBERS);
        write(answer);
        answer.0.as_ptr().expose_provenance()
    })
}

impl Answer {
    #[inline]
    pub fn numbers<const N: usize>(&mut self, numbers: [impl Into<f64>; N]) -> &mut Answer {
        self.0.extend(numbers.map(Into::into));
        self
    }

    pub fn rect(&mut self, rect: Rect) -> &mut Answer {
        self.numbers(rect.min()).numbers(rect.size())
    }

    /// Its id, or -1 for none.
    pub fn material(&mut self, material: Option<Material>) -> &mut Answer {
        self.numbers([material.map_or(-1, |material| i16::from(material.id()))])
    }

    /// How many items there are, and then each. An `Option` is a list of none or one.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Answer, T) -> &mut Answer,
    ) -> &mut Answer {
        let count = self.0.len();
        self.0.push(0.0);
        for item in items {
            write(self, item).0[count] += 1.0;
        }
        self
    }

    pub fn points(&mut self, points: impl IntoIterator<Item = [f32; 2]>) -> &mut Answer {
        self.list(points, Answer::numbers)
    }
}

#[inline]
pub fn reported(report: &Report) -> Address {
    answer(|answer| {
        answer.numbers([report.removed(), report.added(), report.painted()].map(|count| count as u32));
        answer.list(report.bounds(), Answer::rect);
        answer.list(report.by_material(), |answer, &(material, count)| {
            answer.numbers([material.id().into(), count as u32])
        });
        answer.list(report.debris().pixels(), |answer, (at, colour)| answer.numbers(at).numbers(colour));
    })
}
