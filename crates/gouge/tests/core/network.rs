//! Feeds and followers, over a pretended network that loses, doubles, delays and damages.

use std::collections::HashSet;

use gouge::internal::{Random, hash2};
use gouge::{Brush, Edit, Error, Feed, Follower, Image, PixelTerrain, Shape, SoftGround};

/// One direction of a network.
struct Wire {
    random: Random,
    /// Each packet, after the tick at which it arrives.
    flying: Vec<(u32, Vec<u8>)>,
}

impl Wire {
    fn new(seed: u64) -> Wire {
        Wire { random: Random(seed), flying: Vec::new() }
    }

    /// Loses a fifth, doubles a tenth, and delays each by up to five ticks.
    fn carry(&mut self, now: u32, packets: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        for packet in packets {
            assert!(packet.len() <= 1200);
            let copies = [0, 0, 2].get(self.random.below(10) as usize).copied().unwrap_or(1);
            (0..copies).for_each(|_| self.flying.push((now + self.random.below(6), packet.clone())));
        }
        self.flying.extract_if(.., |(due, _)| *due <= now).map(|(_, packet)| packet).collect()
    }
}

/// Colours that do not compress.
fn speckled() -> PixelTerrain {
    let colour = |[x, y]: [u32; 2]| (hash2(x as i32, y as i32, 1) | 0xff << 24).to_le_bytes();
    PixelTerrain::from_image(&Image::from_fn([200, 150], colour).unwrap())
}

#[test]
fn a_client_only_ever_shows_what_the_server_had_and_ends_as_it_did() {
    for seed in 0..6 {
        let (mut server, mut random, mut past) = (speckled(), Random(seed), vec![speckled()]);
        let (mut client, mut feed) = match seed % 2 {
            0 => (speckled(), Feed::new(3).level(&server)),
            _ => (PixelTerrain::blank([1, 1]).unwrap(), Feed::new(3).burst(16)),
        };
        let (mut follower, mut down, mut up) = (Follower::new(3), Wire::new(seed + 10), Wire::new(seed + 20));
        let mut had = HashSet::from([client.hash()]);
        for tick in 0..400 {
            let (brush, at) = (Brush::circle(random.below(25)), [random.below(200) as i32, random.below(150) as i32]);
            match random.below(5) {
                _ if tick >= 100 => {}
                0 => server.restore(&past[random.below(past.len() as u32) as usize]),
                1 => drop(server.paint(&brush, at, [tick as u8, 0, 9, 128])),
                2 => drop(server.fill(&brush, at, [9, tick as u8, 0])),
                _ => drop(server.apply(&Edit::carve(&brush, at).rim(3, [0, 0, 0, 99]))),
            }
            past.push(server.snapshot());
            had.insert(server.hash());
            for packet in down.carry(tick, server.packets(&mut feed).unwrap()) {
                client.receive(&mut follower, &packet).unwrap();
                assert!(had.contains(&client.hash()));
            }
            assert!(!feed.is_acknowledged() || client.hash() == server.hash());
            up.carry(tick, vec![follower.acknowledgement()])
                .iter()
                .for_each(|packet| feed.acknowledge(packet).unwrap());
        }
        assert!(feed.is_acknowledged() && server.packets(&mut feed).unwrap().is_empty());
        assert_eq!(client.to_save().unwrap(), server.to_save().unwrap());
    }
}

#[test]
fn soft_ground_follows_presses_snowfall_and_undo() {
    let level = SoftGround::new([6.0, 6.0]).unwrap();
    let (mut server, mut client, mut random) = (level.clone(), level.clone(), Random(1));
    let (mut feed, mut follower, mut past) = (Feed::new(0), Follower::new(0), vec![level]);
    let (mut down, mut up) = (Wire::new(2), Wire::new(3));
    for tick in 0..200 {
        match random.below(8) {
            _ if tick >= 80 => {}
            0 => server.restore(&past[random.below(past.len() as u32) as usize]),
            1 => server.refill(0.01).unwrap(),
            _ => server.press(&Shape::sphere(0.3), [random.between(0.0, 6.0), 0.4, random.between(0.0, 6.0)]).unwrap(),
        }
        past.push(server.snapshot());
        for packet in down.carry(tick, server.packets(&mut feed).unwrap()) {
            client.receive(&mut follower, &packet).unwrap();
        }
        up.carry(tick, vec![follower.acknowledgement()]).iter().for_each(|packet| feed.acknowledge(packet).unwrap());
    }
    assert!(feed.is_acknowledged() && server.memory() > 0);
    assert_eq!(client.hash(), server.hash());
}

/// Runs a perfect network until all is acknowledged, and gives the bytes sent.
fn catch_up(server: &PixelTerrain, feed: &mut Feed, client: &mut PixelTerrain, follower: &mut Follower) -> usize {
    let mut bytes = 0;
    for _ in 0..30 {
        for packet in server.packets(feed).unwrap() {
            bytes += packet.len();
            client.receive(follower, &packet).unwrap();
        }
        feed.acknowledge(&follower.acknowledgement()).unwrap();
    }
    assert!(feed.is_acknowledged());
    assert_eq!(client.hash(), server.hash());
    bytes
}

#[test]
fn a_long_outage_costs_no_more_than_a_short_one() {
    let [short, long] = [50, 1000].map(|ticks| {
        let (mut server, mut feed) = (speckled(), Feed::new(0).level(&speckled()));
        for tick in 0..ticks {
            server.paint(&Brush::circle(5), [30, 30], [tick as u8, 0, 0]);
            server.packets(&mut feed).unwrap();
        }
        catch_up(&server, &mut feed, &mut speckled(), &mut Follower::new(0))
    });
    assert!(long < short + 100, "{short}, and {long}");
}

#[test]
fn a_delta_that_cannot_apply_is_refused_and_kept() {
    let (mut server, mut feed, mut follower) = (speckled(), Feed::new(0).level(&speckled()), Follower::new(0));
    let mut client = PixelTerrain::blank([200, 150]).unwrap();
    let first = server.packets(&mut feed).unwrap().remove(0);
    assert!(matches!(client.receive(&mut follower, &first), Err(Error::WrongLevel { .. })));
    feed.acknowledge(&follower.acknowledgement()).unwrap();
    assert!(!feed.is_acknowledged());
    client = speckled();
    catch_up(&server, &mut feed, &mut client, &mut follower);

    client.paint(&Brush::circle(4), [20, 20], [1, 2, 3]);
    let edited = client.hash();
    server.carve(&Brush::circle(9), [40, 40]);
    let next = server.packets(&mut feed).unwrap().remove(0);
    assert!(matches!(client.receive(&mut follower, &next), Err(Error::Diverged { .. })));
    assert_eq!(client.hash(), edited);
    client.restore(&speckled());
    catch_up(&server, &mut feed, &mut client, &mut follower);
}

#[test]
fn stray_and_damaged_packets_are_refused_and_do_no_harm() {
    let (server, mut feed) = (speckled(), Feed::new(1).packet_bytes(300).burst(200));
    let (mut client, mut follower) = (PixelTerrain::blank([1, 1]).unwrap(), Follower::new(1));
    let packet = server.packets(&mut feed).unwrap().remove(0);
    for place in 0..packet.len() {
        let mut flipped = packet.clone();
        flipped[place] ^= 4;
        assert!(
            client.receive(&mut follower, &flipped).is_err()
                && client.receive(&mut follower, &packet[..place]).is_err()
        );
    }
    assert!(matches!(client.receive(&mut Follower::new(2), &packet), Err(Error::Invalid { .. })));
    assert!(
        client.receive(&mut follower, &Follower::new(1).acknowledgement()).is_err()
            && feed.acknowledge(&packet).is_err()
    );
    catch_up(&server, &mut feed, &mut client, &mut follower);

    assert!(Feed::new(1).acknowledge(&follower.acknowledgement()).is_err(), "that feed has sent nothing");
    for mut feed in [Feed::new(1).packet_bytes(20), Feed::new(1).burst(0)] {
        assert!(matches!(server.packets(&mut feed), Err(Error::Invalid { .. })));
    }
}
