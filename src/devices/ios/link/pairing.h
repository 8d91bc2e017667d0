#pragma once

#include <string>

#include "devices/wire/stream.h"
#include "model/raw_value.h"

namespace frameowl::devices::ios {

// Keys are RSA, in PEM.
std::string new_private_key();

// In upper case, with dashes.
std::string new_uuid();

// What host and phone remember of each other: a root certificate, and one that it signed for each side.
RawValue make_pair_record(const std::string& phone_public_key, const std::string& system_id,
                          const std::string& root_key, const std::string& host_key);

// The part of a record that the phone is sent: no private key.
RawValue public_part(const RawValue& record);

// Throws unless the other side holds the key of the phone that the record was made with.
void start_paired_tls(Stream& stream, const RawValue& record, const Deadline& deadline,
                      bool at_most_1_2 = false);

}  // namespace frameowl::devices::ios
