//! A server with no GPU brings a late client up to date over loopback, and keeps it so with deltas.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use gouge::{Brush, Cursor, Delta, Error, PixelTerrain, Presser, Shape, SoftGround};

const JOINS_AT: i32 = 300;
const TICKS_TOGETHER: i32 = 5;

/// What both sides load from their own disks.
fn level() -> Result<(PixelTerrain, SoftGround), Error> {
    Ok((gouge::samples::caves(), SoftGround::new([1000.0, 1000.0])?))
}

fn main() -> Result<(), Error> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    let client = std::thread::spawn(move || follow(TcpStream::connect(address)?));
    let server = serve(&listener)?;
    let client = client.join().expect("the client does not panic")?;
    println!("server {server:016x?}\nclient {client:016x?}");
    assert_eq!(client, server);
    Ok(())
}

fn serve(listener: &TcpListener) -> Result<[u64; 2], Error> {
    let (level, mut snow) = level()?;
    let mut land = level.clone();
    let mut wheel = Presser::new(Shape::wheel(0.4, 0.25));
    let mut play = |land: &mut PixelTerrain, snow: &mut SoftGround, tick: i32| {
        land.carve(&Brush::explosion(64), [tick * 37 % 2048, 600 + tick * 91 % 1400]);
        wheel.press(snow, [500.0, 0.55, 100.0 + 0.2 * tick as f32])
    };
    (0..JOINS_AT).try_for_each(|tick| play(&mut land, &mut snow, tick))?;

    // The client has the level, so it needs only what differs. From here on it has its own cursors.
    let (mut client, _) = listener.accept()?;
    let [mut land_sent, mut snow_sent] = [land.cursor(), Cursor::new()];
    client.write_all(land.delta_against(&level)?.as_bytes())?;
    client.write_all(snow.delta(&mut snow_sent)?.as_bytes())?;

    for tick in JOINS_AT..JOINS_AT + TICKS_TOGETHER {
        play(&mut land, &mut snow, tick)?;
        client.write_all(land.delta(&mut land_sent)?.as_bytes())?;
        client.write_all(snow.delta(&mut snow_sent)?.as_bytes())?;
    }
    Ok([land.hash(), snow.hash()])
}

fn follow(mut server: TcpStream) -> Result<[u64; 2], Error> {
    let (mut land, mut snow) = level()?;
    for _ in 0..=TICKS_TOGETHER {
        let [for_land, for_snow] = [Delta::read(&mut server)?, Delta::read(&mut server)?];
        println!("{} bytes of land, {} of snow", for_land.as_bytes().len(), for_snow.as_bytes().len());
        land.apply_delta(&for_land)?;
        snow.apply_delta(&for_snow)?;
    }
    Ok([land.hash(), snow.hash()])
}
