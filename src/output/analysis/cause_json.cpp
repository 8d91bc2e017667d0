#include "analysis/result/incident_json.h"
#include "output/analysis/json_parts.h"

namespace frameowl::result_json {

Json culprit_json(const CulpritTotal& total) {
  Json json = culprit_fields(total.culprit);
  json.set("title", total.culprit.title())
      .set("culprit", total.culprit.text())
      .set("lost_ms", to_ms(total.lost));
  json.set("frames", total.frames).set("stalls", total.stalls).set("usual_fix", total.culprit.usual_fix());
  json.set("incidents", Json::array_of(total.incidents));
  return json;
}

}  // namespace frameowl::result_json
