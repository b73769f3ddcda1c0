#!/bin/sh
# Trunk runs this after each build. It makes bully.js, and bully.html from index.html.
set -eu
out=${TRUNK_STAGING_DIR:?}

# Comments and indentation are most of the glue's size.
{
  echo 'function bindings() {'
  cat "$out/bully-lab.js"
  echo 'return wasm_bindgen; }'
  cat static/shell.js
} | sed -E 's/^[[:space:]]+//; /^(\/\/|\/\*\*$|\/\*\*.*\*\/$|\* |\*\/?$|$)/d' >"$out/bully.js"
rm "$out/bully-lab.js"

{
  sed '/data-loader/,$d' "$out/index.html"
  printf '<script type="text/plain" id="bully-wasm">'
  base64 <"$out/bully-lab_bg.wasm" | tr -d '\n'
  printf '</script>\n<script type="module">\n'
  cat "$out/bully.js"
  cat <<'END'
const packed = atob(document.getElementById("bully-wasm").textContent);
const bytes = new Uint8Array(packed.length);
for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
init(bytes);
</script>
</body>
</html>
END
} >"$out/bully.html"
