//! Images, the sprite codec and the containers.

mod codec;
