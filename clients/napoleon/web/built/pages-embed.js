import{inTurn as Pe}from"./main.js";import{html as V,render as Me}from"./main.js";import{complain as Ue}from"./main.js";import{connection as Ie}from"./main.js";import{get as We}from"./main.js";import{playerName as Ge}from"./main.js";import{Board as we}from"./board.js";import{Feed as ve}from"./board.js";import{every as B}from"./main.js";import{duration as ye,STATUS as $e}from"./main.js";import{dotted as ge,html as f,render as be,when as Se}from"./main.js";import{complain as F,guarded as xe}from"./main.js";import{connection as E}from"./main.js";import{getVariants as Re}from"./main.js";import{followNames as Te}from"./main.js";import{cheerCounts as _e}from"./board.js";import{figures as De,playerName as H,progress as Le}from"./main.js";import{count as le,duration as me}from"./main.js";import{html as C,nothing as de}from"./main.js";import{connection as A}from"./main.js";import{byBestPoint as pe,playerName as fe,progress as ue}from"./main.js";var he=10;function v(o,a,t){let r=({race:i})=>i.id===o&&a({entries:pe(i.entrants),closed:i.status==="finished",race:i});return A.follow("race",{race:o},r,t)}function x(o,a,t){let r=({daily:i})=>a({entries:i.standings,closed:i.closed,daily:i});return A.follow("daily",o,r,t)}function R({entries:o,daily:a},t,r){let i=(s,n)=>C`<span class="tag won"
      ><span>Won in</span> ${a?le(s??0,"move"):me(n??0)}</span
    >`,c=({rank:s,player:n,game:e,status:p,home:m,moves:l,ms:u})=>C`<li class=${e&&e===r?"marked":de}>
      <span class="place">${s??"–"}</span>
      <span class="name">${fe(n)}</span>
      ${p==="won"?i(l,u):p&&ue(m??0,t)}
    </li>`;return C`<ol class="leaders" aria-label="Standings" tabindex="0">
    ${o.slice(0,he).map(c)}
  </ol>`}var Ne=600,Ce=10,Ee=5e3,T=(o,a,t)=>f`<div class="screen-head">
    <div>
      <h1>${o}</h1>
      <p>${a}</p>
    </div>
    ${t}
  </div>`;async function y(o,a,t,{showing:r,cheers:i,changed:c}={}){let[s,n]=await Promise.all([Re(),ve.open(a,t)]);t.throwIfAborted();let e=s[n.view.variant],p=new we(e,t),m=i?_e(a,t):null,[l,u]=[r?r.replay:!n.live&&!n.view.veiled,performance.now()],$=r?.step_ms??Ne,h;function g(){if(!l)return n.latest;let d=Math.floor((performance.now()-u)/$);return n.frames[r?d:d%(n.frames.length+Ce)]??n.latest}function w(){let[{view:d},W]=[n,g()],{home:G,moves:te,at:ne,outcome:k}=W.event,N=n.live&&!l;d.veiled||p.show(W);let oe=f`<span class="badge ${N?"on-air":""}"
      >${l?"Replay":N?"Live":"Ended"}</span
    >`,ae=De([["Time",ye((N?E.now():ne)-d.started_at)],["Moves",f`<span id="moves">${te}</span>`],["Home",f`<span id="home">${G}<small>/${e.cards}</small></span>`]]),S=d.seats.slice(1),re=S.length>1?`${S.length} partners`:S.map(ce=>H(ce)),se=[e.name,d.mode!=="casual"&&d.mode,S.length>0&&f`with ${re}`],ie=()=>f`<div class="veil">
        <h2>The cards are veiled</h2>
        ${Le(G,e.cards)}
      </div>`;be(f`<div class="screen" data-game=${a}>
        ${T(H(d.player),[oe,ge(se)],ae)}
        <div class="felt">
          ${d.veiled?ie():p.element}${m}
          <div class="finish" role="status">${k&&f`<p>${$e[k]}</p>`}</div>
        </div>
        ${Se(h?.entries.length,()=>h&&R(h,e.cards,a))}
      </div>`,o)}let _=Te(()=>[n.view.player,...n.view.seats],w,t);n.on("change",()=>(w(),_(),c?.(n)),t),B(l?$/2:500,w,t),c?.(n);let{race:D,date:b,player:L,closes_at:Y}=n.view,I=d=>(h=d,w());D?v(D,I,t).catch(F):b&&x({variant:e.id,date:b,bots:L.bot},I,t).catch(F);let Z=xe(()=>n.load()),ee=()=>h?.closed||E.now()>(Y??1/0);B(Ee,()=>n.view.veiled&&ee()&&E.online&&Z(),t)}async function P(o,a,t,r){let i=new URLSearchParams(location.search).get("variant")||void 0,c=a&&await We(`players/${encodeURIComponent(a)}?limit=1`,t),s=V`<div class="screen">
    <div class="felt">
      <div class="veil">
        <h1>${c?V`Waiting for ${Ge(c)}`:"Nothing is on just now"}</h1>
        <p>The next game that you may watch will appear here.</p>
      </div>
    </div>
  </div>`,n,e=Pe(t);function p(m){if(n?.game===m.game&&!m.replay&&!n.replay)return;n=m;let l=e();r.changed?.(null),m.game?y(o,m.game,l,{...r,showing:m}).catch(Ue):Me(s,o)}await Ie.follow("tv",{variant:i,player:a},p,t)}import{embedded as ke}from"./main.js";import{h as Ae}from"./main.js";import{every as K,inTurn as j,within as Be}from"./main.js";import{count as Fe,duration as He,isLive as Ve,longDate as je}from"./main.js";import{html as O,render as z}from"./main.js";import{complain as M}from"./main.js";import{notFound as Oe,showPage as qe}from"./main.js";import{loadStyle as Ke}from"./main.js";import{connection as J}from"./main.js";import{getVariants as Q}from"./main.js";import{figures as ze}from"./main.js";var Je=2e4;async function U({root:o,path:a,signal:t},r={}){await Ke("tv"),o.className="display";let[,i,c,s]=a;if(i==="tv")return P(o,c,t,r);if(i==="game"&&c)return y(o,c,t,r);if(i==="race"&&c)return Qe(o,c,t);if(i==="daily"&&c)return Xe(o,c,s==="today"?void 0:s,t);throw Oe("page")}var X=(o,a,t,r)=>O`<div class="screen only-standings">
    ${o}${a.entries.length?R(a,t):O`<p class="nobody">${r}</p>`}
  </div>`;function Qe(o,a,t){let[r,i]=[j(t),j(t)],c=null;function s({race:e}){e.status==="open"||e.abandoned||ke&&e.status==="finished"||(i(),q(o,e.id,n,r()).catch(M))}function n({rematch:e}){!e||e===c||v(c=e,s,i()).catch(M)}return q(o,a,n,r())}async function q(o,a,t,r){let i=await Q(),c,s;function n(){let{race:e,entries:p}=c,l=e.exhibition&&e.status==="running"&&p.find(({status:L})=>Ve(L))?.game||null;if((!s||l!==s.game&&(!l||!s.game||performance.now()>s.since+Je))&&(s?.part.abort(),s={game:l,since:performance.now(),part:Be(r),element:Ae("div")},o.replaceChildren(s.element),l&&y(s.element,l,s.part.signal).catch(M)),s.game)return;let{name:u,cards:$}=i[e.variant],[h,g]=e.status==="running"?["Time left",e.closes_at]:["Starts in",e.starts_at],w=g&&e.status!=="finished"?ze([[h,He(g-J.now()+999)]]):null,_={open:"Waiting for the start",starting:"Get ready",running:"Under way",finished:"Final standings"},b=(e.round>1?`Round ${e.round} · `:"")+(e.abandoned?"Never started":_[e.status]);z(X(T(`${u} race`,b,w),c,$,"Nobody has entered."),s.element)}await v(a,e=>(c=e,n(),t(e.race)),r),K(500,n,r)}async function Xe(o,a,t,r){let i=await Q(),c=new URLSearchParams(location.search).get("bots")==="true",s=1/0;await x({variant:a,date:t,bots:c},n=>{let{daily:e}=n,{name:p,cards:m}=i[e.variant],l=[je(e.date),Fe(e.total,"result"),e.par&&`par ${e.par}`],u=T(`${p} daily`,l.filter(Boolean).join(" · "),null);z(X(u,n,m,"No results yet."),o),s=e.ends_at},r),t||K(5e3,()=>J.now()>s+1e3&&qe(),r)}import{embedded as Ye}from"./main.js";import{setTitle as Ze}from"./main.js";async function et(o){if(!Ye)return location.reload();let a=new URLSearchParams(location.search);Ze("Solitaire"),document.documentElement.classList.toggle("transparent",a.has("transparent")),await U(o,{cheers:a.has("reactions")})}export{et as show,P as showChannel,U as showDisplay};
