//! Takes typed values out of TOML, and names the line of any that is wrong.

use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Some lines of a file, and the number of the first.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

/// The keys that have not been taken yet. An error is a line number and a cause.
pub struct Table<'a> {
    source: Source<'a>,
    /// Where the table starts in the text.
    start: usize,
    keys: DeTable<'a>,
}

impl Source<'_> {
    fn fault(self, at: usize, cause: &str) -> String {
        let before = &self.text.as_bytes()[..at.min(self.text.len())];
        let line = self.first_line + before.iter().filter(|&&byte| byte == b'\n').count();
        format!("line {line}: {cause:.80}")
    }
}

impl<'a> Table<'a> {
    pub fn parse(source: Source<'a>) -> Result<Table<'a>, String> {
        match DeTable::parse(source.text) {
            Ok(keys) => Ok(Table { source, start: 0, keys: keys.into_inner() }),
            Err(error) => {
                Err(source.fault(error.span().map_or(0, |span| span.start), error.message()))
            }
        }
    }

    /// A number or a string, read as `what`.
    pub fn take<T: FromStr>(&mut self, key: &str, what: &str) -> Result<T, String> {
        let value = self.remove(key)?;
        self.read(&value, what)
    }

    pub fn take_optional<T: FromStr>(
        &mut self,
        key: &str,
        what: &str,
    ) -> Result<Option<T>, String> {
        if self.keys.contains_key(key) { self.take(key, what).map(Some) } else { Ok(None) }
    }

    pub fn take_list<T: FromStr>(&mut self, key: &str, what: &str) -> Result<Vec<T>, String> {
        let list = self.remove(key)?;
        self.items(&list)?.iter().map(|item| self.read(item, what)).collect()
    }

    /// The tables under `[[key]]`, of which there may be none.
    pub fn take_tables(&mut self, key: &str) -> Result<Vec<Table<'a>>, String> {
        let Some(list) = self.keys.remove(key) else { return Ok(Vec::new()) };
        let mut tables = Vec::new();
        for item in self.items(&list)? {
            let start = item.span().start;
            let DeValue::Table(keys) = item.get_ref() else {
                return Err(self.source.fault(start, "expected a table"));
            };
            tables.push(Table { source: self.source, start, keys: keys.clone() });
        }
        Ok(tables)
    }

    /// Unknown keys are refused, because the next write would drop them.
    pub fn refuse_other_keys(&self) -> Result<(), String> {
        match self.keys.keys().next() {
            Some(key) => {
                let cause = format!("unknown key \"{:.24}\"", key.get_ref());
                Err(self.source.fault(key.span().start, &cause))
            }
            None => Ok(()),
        }
    }

    fn remove(&mut self, key: &str) -> Result<Spanned<DeValue<'a>>, String> {
        let missing = || self.source.fault(self.start, &format!("{key} is missing"));
        self.keys.remove(key).ok_or_else(missing)
    }

    fn items<'v>(
        &self,
        list: &'v Spanned<DeValue<'a>>,
    ) -> Result<&'v [Spanned<DeValue<'a>>], String> {
        match list.get_ref() {
            DeValue::Array(items) => Ok(items),
            _ => Err(self.source.fault(list.span().start, "expected a list")),
        }
    }

    fn read<T: FromStr>(&self, value: &Spanned<DeValue>, what: &str) -> Result<T, String> {
        let text = match value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .ok()
                .map(|number| number.to_string()),
            DeValue::Datetime(date) => Some(date.to_string()),
            _ => None,
        };
        text.and_then(|text| text.parse().ok()).ok_or_else(|| {
            let written = self.source.text.get(value.span()).unwrap_or_default();
            self.source.fault(value.span().start, &format!("{written:.24} is not {what}"))
        })
    }
}
