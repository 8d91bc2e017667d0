#pragma once

#include "sim/ios/peer.h"

// What answers on the phone's ports. Each returns or throws when its connection ends.
namespace frameowl::sim {

void serve_lockdown(Peer& peer);
void serve_instruments(Peer& peer);
void serve_diagnostics(Peer& peer);
void serve_house_arrest(Peer& peer);
void serve_report_mover(Peer& peer);
void serve_reports(Peer& peer);
void serve_image_mounter(Peer& peer);
void serve_developer_mode(Peer& peer);
void serve_heartbeat(Peer& peer);
void serve_tunnel(Peer& peer);

// Service discovery as another program's tunnel shows it, on loopback ports. Returns its port.
std::uint16_t listen_as_external_tunnel(Iphone& phone);

}  // namespace frameowl::sim
