#!/bin/sh
# Trunk runs this after each build. It makes bully.js, the language files, and bully.html from index.html.
set -eu
out=${TRUNK_STAGING_DIR:?}

{
  echo 'function bindings() {'
  # Moodle would turn an address in a comment into a link, and break the script round it.
  sed -E 's#https?://##' "$out/bully-lab-web.js"
  echo 'return wasm_bindgen; }'
  cat static/shell.js
} >"$out/bully.js"
rm "$out/bully-lab-web.js"
mv "$out/bully-lab-web_bg.wasm" "$out/bully-lab_bg.wasm"

mkdir "$out/languages"
for folder in static/languages/*; do
  # English is in the wasm.
  [ "$folder" = static/languages/en ] || sed '/^#/d' "$folder"/*.txt >"$out/languages/${folder##*/}.txt"
done

# From our own index.html: Trunk leaves its instructions in its copy, and adds a script when it serves.
page=$(sed '/data-trunk/d' index.html)
cd "$out"
sed '/data-trunk/d' index.html >page.html
mv page.html index.html
{
  echo "$page" | sed '/data-loader/d; /<\/body>/,$d'
  for file in *.wasm bully-worker.js languages/*; do
    printf '<script type="text/plain" data-bully-file="%s">' "$file"
    # Packed, because a data: URL, as pandoc makes of this page, holds only 2 MB.
    gzip -9 <"$file" | base64 | tr -d '\n'
    echo '</script>'
  done
  echo '<script type="module">'
  cat bully.js
  printf 'init();\n</script>\n</body>\n</html>\n'
} >bully.html
