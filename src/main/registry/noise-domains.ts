const SOCIAL = `facebook.com fb.com fb.me instagram.com twitter.com x.com t.co linkedin.com youtube.com youtu.be
  youtube-nocookie.com vimeo.com tiktok.com pinterest.com flickr.com nextdoor.com threads.net threads.com bsky.app
  mastodon.social reddit.com snapchat.com whatsapp.com wa.me t.me tumblr.com plus.google.com digg.com calendar.yahoo.com addthis.com addtoany.com sharethis.com`;
const FONTS_AND_CDNS = `fonts.googleapis.com ajax.googleapis.com gstatic.com typekit.net fontawesome.com fonts.net
  jsdelivr.net unpkg.com cdnjs.cloudflare.com bootstrapcdn.com code.jquery.com gravatar.com`;
const ANALYTICS = `google-analytics.com googletagmanager.com doubleclick.net googlesyndication.com hotjar.com clarity.ms
  siteimprove.com siteimproveanalytics.com go-mpulse.net newrelic.com dap.digitalgov.gov`;
const WIDGETS = `www.google.com maps.google.com translate.google.com play.google.com goo.gl apps.apple.com
  itunes.apple.com get.adobe.com www.adobe.com recaptcha.net hcaptcha.com`;
const VIDEO_CALLS = `zoom.us zoomgov.com teams.microsoft.com teams.microsoft.us teams.live.com webex.com meet.google.com
  gotomeeting.com gotomeet.me gotowebinar.com meet.goto.com`;
const VOCABULARIES = 'schema.org w3.org w.org ogp.me purl.org gmpg.org';

/** Hosts that nearly every site links, and that never hold its records. */
export const NOISE_DOMAINS = [SOCIAL, FONTS_AND_CDNS, ANALYTICS, WIDGETS, VIDEO_CALLS, VOCABULARIES].flatMap((group) =>
  group.split(/\s+/),
);

/** Makers of public bodies' sites, which sign them with a link. Only their own sites are adverts, and no tenant's. */
export const SITE_MAKERS = `civicplus.com granicus.com revize.com finalsite.com apptegy.com blackboard.com edlio.com
  govoffice.com catalisgov.com getstreamline.com municipalimpact.com townweb.com proudcity.com wordpress.org drupal.org
  visioninternet.com squarespace.com wix.com weebly.com`.split(/\s+/);
