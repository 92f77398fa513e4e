#include <microhttpd.h>

#include "io/json_file.h"
#include "server/http.h"
#include "text/data_table.h"
#include "text/unicode.h"

namespace teinei::server {
namespace {

void add_field(nlohmann::json& fields, std::string name, const std::string& value) {
  if (name.ends_with("[]")) name.resize(name.size() - 2);
  text::require_utf8(name);
  text::require_utf8(value);
  nlohmann::json& field = fields[name];
  if (field.is_string()) field = nlohmann::json::array({field});
  if (field.is_array()) {
    field.push_back(value);
  } else {
    field = value;
  }
}

std::string unescaped(std::string_view encoded) {
  std::string plain = text::replace_all(encoded, "+", " ");
  plain.resize(MHD_http_unescape(plain.data()));
  return plain;
}

}  // namespace

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

// curl -d sends JSON as a form.
bool Request::has_form() const {
  return header("content-type").starts_with("application/x-www-form-urlencoded") &&
         !body.starts_with('{');
}

nlohmann::json Request::query_fields() const {
  nlohmann::json found = nlohmann::json::object();
  for (const auto& [name, value] : query) add_field(found, name, value);
  return found;
}

nlohmann::json Request::fields() const {
  nlohmann::json found = query_fields();
  if (has_form()) {
    for (const std::string_view field : text::split(body, '&')) {
      const std::size_t mark = field.find('=');
      if (mark != std::string_view::npos)
        add_field(found, unescaped(field.substr(0, mark)), unescaped(field.substr(mark + 1)));
    }
  } else if (!body.empty()) {
    nlohmann::json parsed = io::parse_json(body);
    if (!parsed.is_object())
      throw Error("the body must be a JSON object in UTF-8, nested at most 200 deep");
    parsed.insert(found.begin(), found.end());
    return parsed;
  }
  return found;
}

void add_page(Routes& routes, const std::string& index) {
  const auto add = [&](const std::string& path, const std::string& name, const std::string& type) {
    routes["GET " + path] = {
        [=](const Request& /*request*/) {
          return Response{std::string(text::embedded_file(name)), type + "; charset=utf-8"};
        },
        true};
  };
  add("/", index + ".html", "text/html");
  add("/style.css", "style.css", "text/css");
  for (const std::string& script : {index, std::string("page")})
    add("/" + script + ".js", script + ".js", "text/javascript");
  routes["GET /health"] = {
      [](const Request& /*request*/) { return Response{R"({"status":"ok"})"}; }, true};
}

}  // namespace teinei::server
