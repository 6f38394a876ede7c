//! What the browser may be asked to open.

use std::path::{self, Path};

use url::Url;

/// The URL of `typed`: an http, https or file URL, or the path of a file, from `folder`.
pub(super) fn parse(typed: &str, folder: &Path) -> Result<String, String> {
    let path = folder.join(typed);
    if path.is_file() {
        let path = path::absolute(path).map_err(|error| format!("{typed:?}: {error}"))?;
        let url = Url::from_file_path(path).map_err(|()| format!("{typed:?} has no file URL"));
        return url.map(Into::into);
    }
    match Url::parse(typed) {
        Ok(url) if ["http", "https", "file"].contains(&url.scheme()) => Ok(url.into()),
        _ => Err(format!(
            "the url {:?} is neither a file nor an address that starts with https://, http:// or \
             file://",
            without_secrets(typed)
        )),
    }
}

/// `address`, which may be mistyped, without its user, password, query and fragment.
pub(super) fn without_secrets(address: &str) -> String {
    // A password may hold any character, so everything up to the last `@` counts as one.
    let public = address.split(['?', '#']).next().unwrap_or_default();
    let scheme = public.find("://").map_or(0, |end| end + "://".len());
    let host = address.rfind('@').map_or(scheme, |at| scheme.max(at + 1));
    [&public[..scheme], public.get(host..).unwrap_or("...")].concat()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn no_password_query_or_fragment_is_shown() {
        for (typed, shown) in [
            ("http://me:secret@host/a?secret#secret", "http://host/a"),
            ("me:secret@host/#secret", "host/"),
            ("http://me:se/cr?et@host/", "http://..."),
        ] {
            assert_eq!(without_secrets(typed), shown);
        }
    }

    #[test]
    fn only_web_pages_and_files_are_opened() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("my game #1.html"), "").unwrap();
        let parse = |typed| parse(typed, folder.path());

        let file = parse("my game #1.html").unwrap();
        assert!(file.starts_with("file:///") && file.ends_with("/my%20game%20%231.html"));
        assert_eq!(
            parse(" HTTPS://example.org/a b --flag").unwrap(),
            "https://example.org/a%20b%20--flag"
        );
        for wrong in [
            "",
            "absent.html",
            "example.org",
            "localhost:8000",
            "--headless",
            "javascript:alert(1)",
            "data:text/html,x",
            "chrome://settings",
        ] {
            assert!(parse(wrong).unwrap_err().contains("https://"), "{wrong}");
        }
    }
}
