#!/bin/sh
# Trunk runs this after each build. It makes bully.js, the language files, and bully.html from index.html.
set -eu
project=$PWD
cd "${TRUNK_STAGING_DIR:?}"

mv bully-lab-web_bg.wasm bully-lab_bg.wasm
mkdir languages
for folder in "$project"/static/languages/*; do
  # English is in the wasm.
  [ "${folder##*/}" = en ] || sed '/^#/d' "$folder"/*.txt >"languages/${folder##*/}.txt"
done
set -- *.wasm bully-worker.js languages/*

{
  echo 'function bindings() {'
  # Moodle would turn an address in a comment into a link, and break the script round it.
  sed -E 's#https?://##' bully-lab-web.js
  echo 'return wasm_bindgen; }'
  # Each address is spelt out, so that a bundler finds its file and takes it along.
  echo 'const ADDRESSES = {'
  for file in "$@" bully.html; do
    echo "  \"$file\": () => new URL(\"./$file\", import.meta.url),"
  done
  echo '};'
  cat "$project/static/shell.js"
} >bully.js
rm bully-lab-web.js

# Trunk leaves its own instructions in when it injects no script.
sed '/data-trunk/d' index.html >page.html
mv page.html index.html
{
  # From our own index.html, as Trunk adds a script to its copy when it serves.
  sed '/data-trunk/d; /data-loader/d; /<\/body>/,$d' "$project/index.html"
  for file; do
    printf '<script type="text/plain" data-bully-file="%s">' "$file"
    # Packed, because a data: URL, as pandoc makes of this page, holds only 2 MB.
    gzip -9 <"$file" | base64 | tr -d '\n'
    echo '</script>'
  done
  echo '<script type="module">'
  cat bully.js
  printf 'init();\n</script>\n</body>\n</html>\n'
} >bully.html
