// Tell the player autocomplete which mode is chosen, so that it offers that league's players alone.
django.jQuery.ajaxPrefilter((options) => {
  const mode = document.getElementById("id_mode")?.value;
  if (mode && options.url.includes("/autocomplete/")) options.data += `&for_mode=${encodeURIComponent(mode)}`;
});
