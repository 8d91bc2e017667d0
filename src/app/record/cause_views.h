#pragma once

#include <string>

#include "app/record/ranking.h"
#include "json/json.h"

namespace frameowl::recorder {

// As "0:07", or "1:02:07" after an hour.
std::string clock_text(Nanos time);

// Its size, and what lost most in it.
Message incident_text(const Incident& incident);
// The totals, and at most `rows` culprits.
std::string ranking_text(const Ranking& ranking, std::size_t rows);

Json to_json(const Ranking& ranking);

}  // namespace frameowl::recorder
