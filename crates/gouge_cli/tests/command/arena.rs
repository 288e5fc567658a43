//! `gouge arena` between two processes.

use std::io::{BufRead, BufReader, Lines, Read};
use std::net::UdpSocket;
use std::process::{Child, ChildStderr, Stdio};

use crate::{Desk, stderr};

/// A host on a free port of loopback. It is ended with the test, since it would wait for ever.
struct Host {
    process: Child,
    news: Lines<BufReader<ChildStderr>>,
}

impl Host {
    fn start(desk: &Desk) -> (Host, String) {
        let mut command = desk.command(&["arena", "--host", "127.0.0.1:0"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let news = BufReader::new(process.stderr.take().unwrap()).lines();
        let mut host = Host { process, news };
        let address = host.says("waiting for a peer on 127.0.0.1:").rsplit(' ').next().unwrap().to_owned();
        (host, address)
    }

    fn says(&mut self, words: &str) -> String {
        self.news.by_ref().map(Result::unwrap).find(|line| line.contains(words)).expect(words)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_host_outlasts_stray_datagrams_and_a_wrong_level_and_ends_on_its_peers_hash() {
    let desk = Desk::new();
    let (mut host, address) = Host::start(&desk);
    let stray = UdpSocket::bind("127.0.0.1:0").unwrap();
    for datagram in [&b""[..], b"hello", &[0; 8], &[255; 64], &[7; 5000]] {
        stray.send_to(datagram, &address).unwrap();
    }

    image::RgbaImage::from_pixel(64, 64, image::Rgba([120, 80, 40, 255])).save(desk.path("other.png")).unwrap();
    let refused = desk.gouge(&["arena", "other.png", "--join", &address]);
    assert_eq!(refused.status.code(), Some(1));
    assert!(stderr(&refused).contains("has another level"), "{}", stderr(&refused));
    assert!(host.says("refused").contains("has another level"));

    let joiner = desk.gouge(&["arena", "--join", &address]);
    assert!(joiner.status.success(), "{}", stderr(&joiner));
    let mut printed = String::new();
    host.process.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    assert!(host.process.wait().unwrap().success());
    assert!(printed.starts_with("frame 600: hash "), "{printed}");
    assert_eq!(printed.as_bytes(), joiner.stdout);
}

#[test]
fn a_port_in_use_is_named() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let output = Desk::new().gouge(&["arena", "--host", &address]);
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains(&format!("{address} is in use")), "{}", stderr(&output));
}

#[test]
fn a_bad_address_or_two_roles_are_wrong_arguments() {
    for arguments in [&["arena", "--host", "level.png"][..], &["arena", "--host", "--join"]] {
        assert_eq!(Desk::new().gouge(arguments).status.code(), Some(2), "{arguments:?}");
    }
}
